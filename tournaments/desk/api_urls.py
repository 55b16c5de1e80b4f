from django.urls import include, path

from . import api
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

urlpatterns = [path("organise/tournaments/", include(tournaments))]
