from django.urls import include, path

from .announcements import views as announcements
from .club import views as club
from .codes import views as codes
from .languages.views import choose_language
from .links import views as links
from .notices import views as notices
from .personal import views as personal
from .players import views as players
from .ratings import views as ratings
from .tokens import views as tokens

urlpatterns = [
    path("setup/<str:token>/", club.setup, name="setup"),
    path("language/", choose_language, name="language"),
    path("club/picture/", club.picture, name="club-picture"),
    path("", include("accounts.players.exports")),
    path("", include("accounts.talk.views")),
    path("announcements/", announcements.announcements, name="announcements"),
    path("announcements/<slug:announcement_id>/take-down/", announcements.take_down, name="take-down"),
    path("players/", players.player_list, name="players"),
    path("players/<slug:player_id>/", players.player_page, name="player"),
    path("players/<slug:player_id>/rating/", ratings.rating_history, name="rating-history"),
    path("players/<slug:player_id>/claim/", players.claim_record, name="claim"),
    path("code/", codes.hall_code, name="hall-code"),
    path("code/forget/", codes.forget_code, name="forget-code"),
    path("link/<slug:secret>/", links.follow_link, name="one-time-link"),
    path("notices/", notices.notices, name="notices"),
    path("notices/stop/<str:token>/", notices.stop_mail, name="stop-mail"),
    path("calendar/<slug:key>.ics", personal.calendar, name="calendar"),
    path("account/", personal.settings, name="settings"),
    path("account/address/", personal.change_address, name="change-address"),
    path("account/code/", personal.new_code, name="new-code"),
    path("account/calendar/", personal.new_calendar, name="new-calendar"),
    path("account/download/", personal.download, name="download-data"),
    path("account/erase/", personal.erase, name="erase-account"),
    path("account/tokens/", tokens.tokens, name="tokens"),
    path("account/tokens/<slug:token_key>/revoke/", tokens.revoke, name="revoke-token"),
    path("account/", include("accounts.signin.urls")),
]
