from django.urls import path
from rest_framework.routers import SimpleRouter

from . import api

router = SimpleRouter()
router.register("challenges", api.ChallengeViewSet)

urlpatterns = [
    *router.urls,
    path("games/<slug:id>/rematch/", api.Rematch.as_view(), name="game-rematch"),
    path("games/<slug:id>/leave/", api.Leave.as_view(), name="game-leave"),
]
