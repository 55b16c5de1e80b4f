from django.urls import path
from rest_framework.routers import SimpleRouter

from .players.api import Me, PlayerViewSet

router = SimpleRouter()
router.register("players", PlayerViewSet)

urlpatterns = [path("me/", Me.as_view(), name="me"), *router.urls]
