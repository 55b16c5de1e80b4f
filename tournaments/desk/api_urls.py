from django.urls import include, path

from . import api, festival_api
from .actions import ACTIONS

tournaments = [
    path("", api.NewTournament.as_view(), name="organise-tournaments"),
    path("<slug:slug>/", api.OneTournament.as_view(), name="organise-tournament"),
    path("<slug:slug>/remove/", api.Removal.as_view(), name="organise-remove"),
    *(
        path(f"<slug:slug>/{name}/", api.view_for(action).as_view(), name=f"organise-{name}")
        for name, action in ACTIONS.items()
    ),
]

urlpatterns = [
    path("organise/tournaments/", include(tournaments)),
    path("organise/festivals/", festival_api.NewFestival.as_view(), name="organise-festivals"),
    path("organise/festivals/<slug:slug>/", festival_api.OneFestival.as_view(), name="organise-festival"),
    path(
        "organise/festivals/<slug:slug>/separate/",
        festival_api.Separation.as_view(),
        name="organise-separate",
    ),
]
