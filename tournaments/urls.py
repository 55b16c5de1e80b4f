from django.urls import include, path

from .desk.views import act
from .ladders.actions import ALL_DESK_ACTIONS

urlpatterns = [
    path("admin/desk/<slug:slug>/do/<slug:name>/", act, {"actions": ALL_DESK_ACTIONS}, name="desk-action"),
    path("", include("tournaments.desk.imports.players_page")),
    path("", include("tournaments.desk.imports.results_page")),
    path("", include("tournaments.desk.urls")),
    path("", include("tournaments.ladders.urls")),
    path("", include("tournaments.leagues.web.urls")),
    path("", include("tournaments.reports.views")),
    path("", include("tournaments.web.urls")),
]
