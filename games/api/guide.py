from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.signin.access import signed_in
from games.presenters.guide import GuideStep, list_steps
from games.services import guide
from piquet_site.core.api.schema import TypedField


class GuideSerializer(serializers.Serializer[Any]):
    game = serializers.CharField(help_text="The game's id.")
    number = serializers.IntegerField(help_text="The move that the steps lead to.")
    steps = TypedField(list[GuideStep])


def _answer(request: Request, game_id: str) -> Response:
    table = guide.view_guided(game_id, signed_in(request).player_id)
    return Response(
        GuideSerializer({"game": game_id, "number": table.number, "steps": list_steps(table)}).data
    )


class BeginView(APIView):
    @extend_schema(request=None, responses=GuideSerializer)
    def post(self, request: Request) -> Response:
        """Begin a guided deal against the computer, or find your unfinished one. Play it as any other game."""
        return _answer(request, guide.begin(signed_in(request).player))


class StepsView(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(responses=GuideSerializer)
    def get(self, request: Request, game_id: str) -> Response:
        """What to read before the next move of your guided deal, with a suggestion."""
        return _answer(request, game_id)
