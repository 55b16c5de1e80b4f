from django.urls import include, path
from rest_framework.routers import SimpleRouter

from .announcements.api import Announcements, OneAnnouncement
from .membership import api as organise
from .membership.actions import PLAYER_ACTIONS
from .notices.api import Notices
from .players.api import Me, PlayerViewSet
from .ratings.api import Ranking, RatingHistory
from .tokens.api import TokenViewSet

router = SimpleRouter()
router.register("players", PlayerViewSet)
router.register("me/tokens", TokenViewSet, basename="token")

urlpatterns = [
    path("announcements/", Announcements.as_view(), name="announcements"),
    path("announcements/<slug:announcement_id>/", OneAnnouncement.as_view(), name="announcement"),
    path("me/", Me.as_view(), name="me"),
    path("", include("accounts.talk.api")),
    path("me/notices/", Notices.as_view(), name="notices"),
    path("organise/players/", organise.Records.as_view(), name="records"),
    path("organise/players/<slug:player_id>/", organise.OneRecord.as_view(), name="record"),
    path("organise/players/<slug:player_id>/link/", organise.Link.as_view(), name="player-link"),
    *(
        path(
            f"organise/players/<slug:player_id>/{name}/",
            organise.view_for(action).as_view(),
            name=f"player-{name}",
        )
        for name, action in PLAYER_ACTIONS.items()
    ),
    path("organise/claims/", organise.Claims.as_view(), name="claims"),
    path("organise/claims/<int:claim_id>/", organise.ClaimSettling.as_view(), name="settle-claim"),
    path("organise/invite/", organise.Link.as_view(), name="invite"),
    path("organise/invite-everybody/", organise.Everybody.as_view(), name="invite-everybody"),
    path("players/<slug:player_id>/ratings/", RatingHistory.as_view(), name="rating-history"),
    path("ratings/<slug:rule_set>/", Ranking.as_view(), name="ranking"),
    *router.urls,
]
