from django.urls import include, path
from rest_framework.routers import SimpleRouter

from .play.api import GameViewSet

router = SimpleRouter()
router.register("games", GameViewSet)

urlpatterns = [
    *router.urls,
    path("", include("games.challenges.api_urls")),
    path("", include("games.disputes.api_urls")),
]
