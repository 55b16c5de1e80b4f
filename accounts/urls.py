from django.urls import include, path

from .club import views as club
from .codes import views as codes
from .notices import views as notices
from .players import views as players
from .tokens import views as tokens

urlpatterns = [
    path("setup/<str:token>/", club.setup, name="setup"),
    path("players/", players.player_list, name="players"),
    path("players/<slug:player_id>/", players.player_page, name="player"),
    path("code/", codes.hall_code, name="hall-code"),
    path("code/forget/", codes.forget_code, name="forget-code"),
    path("notices/", notices.notices, name="notices"),
    path("notices/stop/<str:token>/", notices.stop_mail, name="stop-mail"),
    path("account/tokens/", tokens.tokens, name="tokens"),
    path("account/tokens/<slug:token_key>/revoke/", tokens.revoke, name="revoke-token"),
    path("account/", include("allauth.urls")),
]
