from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.signin.access import signed_in
from games.actions.recording import RecordGame

from .play import GameSerializer, GameViewSet


class GamesViewSet(GameViewSet):
    """Games, newest first."""

    @extend_schema(request=RecordGame, responses={201: GameSerializer})
    def create(self, request: Request) -> Response:
        """Record a game played with real cards. Your opponent confirms it; an organiser's counts at once.

        A result that is unlikely (400) or recorded already (409) goes through with `insist`.
        """
        signed_in(request)
        game = get_object_or_404(self.get_queryset(), id=RecordGame(data=request.data).run_for(request))
        return Response(self.get_serializer(game).data, status.HTTP_201_CREATED)
