from django.urls import path
from rest_framework.routers import SimpleRouter

from .announcements.api import Announcements, OneAnnouncement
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
    path("me/notices/", Notices.as_view(), name="notices"),
    path("players/<slug:player_id>/ratings/", RatingHistory.as_view(), name="rating-history"),
    path("ratings/<slug:rule_set>/", Ranking.as_view(), name="ranking"),
    *router.urls,
]
