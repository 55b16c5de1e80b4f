from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.signin.access import signed_in

from .actions import SetSilence
from .models import Silence
from .silences import list_silences


class SilenceSerializer(serializers.ModelSerializer[Silence]):
    name = serializers.CharField(source="player.name")

    class Meta:
        model = Silence
        fields = ["player", "name", "level"]


def _answer(request: Request) -> Response:
    return Response(SilenceSerializer(list_silences(signed_in(request).player_id), many=True).data)


class Silences(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(responses=SilenceSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The players whom you have muted or blocked."""
        return _answer(request)


class OneSilence(APIView):
    @extend_schema(request=SetSilence, responses=SilenceSerializer(many=True))
    def post(self, request: Request, player_id: str) -> Response:
        """Mute or block a player, or hear them again. They are not told."""
        SetSilence(data=request.data).run_for(request, signed_in(request).player_id, player_id)
        return _answer(request)


urlpatterns = [
    path("me/silenced/", Silences.as_view(), name="silenced"),
    path("players/<slug:player_id>/silence/", OneSilence.as_view(), name="silence"),
]
