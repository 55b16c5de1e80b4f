from django.urls import include, path
from rest_framework.routers import SimpleRouter

from .play.api import GameViewSet
from .scoring.api import ScoreView

router = SimpleRouter()
router.register("games", GameViewSet)

urlpatterns = [
    *router.urls,
    path("", include("games.challenges.api_urls")),
    path("score/", ScoreView.as_view(), name="score"),
    path("", include("games.disputes.api_urls")),
    path("", include("games.review.api_urls")),
]
