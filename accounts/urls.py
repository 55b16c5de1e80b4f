from django.urls import include, path

from .club import views as club
from .players import views as players
from .tokens import views as tokens

urlpatterns = [
    path("setup/<str:token>/", club.setup, name="setup"),
    path("players/", players.player_list, name="players"),
    path("players/<slug:player_id>/", players.player_page, name="player"),
    path("account/tokens/", tokens.tokens, name="tokens"),
    path("account/tokens/<slug:token_key>/revoke/", tokens.revoke, name="revoke-token"),
    path("account/", include("allauth.urls")),
]
