from django.urls import include, path

urlpatterns = [
    path("", include("tournaments.desk.imports.players_page")),
    path("", include("tournaments.desk.imports.results_page")),
    path("", include("tournaments.desk.urls")),
    path("", include("tournaments.ladders.urls")),
    path("", include("tournaments.leagues.web.urls")),
    path("", include("tournaments.reports.views")),
    path("", include("tournaments.web.urls")),
]
