from django.urls import path

from . import views
from .actions import PLAYERS_ACTIONS

urlpatterns = [
    path("tournaments/<slug:slug>/challenges/<int:number>/", views.challenge_page, name="ladder-challenge"),
    *(
        path(f"tournaments/<slug:slug>/ladder/{name}/", views.act, {"name": name}, name=f"ladder-do-{name}")
        for name in PLAYERS_ACTIONS
    ),
    path("admin/desk/<slug:slug>/players/<slug:player_id>/rung/", views.player_dialog, name="desk-rung"),
]
