from typing import Any

import django_filters
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.signin.access import signed_in, visitor
from games.domain.state import GameState
from games.models import Game, GameQuerySet
from games.presenters.moves import MoveSerializer
from games.services import play
from games.services.seats import load_for, view_for
from piquet_site.core.api.parsing import parse

from .play_serializers import GameSerializer, ReadySerializer, TableSerializer


class GameFilter(django_filters.FilterSet):
    player = django_filters.CharFilter(method="of_player", label="A player's id.")

    class Meta:
        model = Game
        fields = ["status", "rule_set"]

    def of_player(self, games: GameQuerySet, name: str, value: str) -> QuerySet[Game]:
        return games.of(value)


class GameViewSet(viewsets.ReadOnlyModelViewSet[Game]):
    """Games, newest first."""

    queryset = Game.objects.with_players()
    serializer_class = GameSerializer
    filterset_class = GameFilter
    lookup_url_kwarg = "game_id"
    lookup_value_converter = "slug"

    @extend_schema(responses=TableSerializer)
    @action(detail=True)
    def view(self, request: Request, game_id: str) -> Response:
        """The game from your seat, or as a spectator sees it."""
        return Response(self._table(load_for(game_id, visitor(request))))

    @extend_schema(request=ReadySerializer, responses=TableSerializer)
    @action(detail=True, methods=["post"])
    def ready(self, request: Request, game_id: str) -> Response:
        """Sit down. The cards are dealt once both players have."""
        game = play.say_ready(game_id, signed_in(request).player_id, **parse(ReadySerializer, request.data))
        return Response(self._table(game))

    @extend_schema(request=MoveSerializer, responses=TableSerializer)
    @action(detail=True, methods=["post"])
    def moves(self, request: Request, game_id: str) -> Response:
        """Make a move. A stale one gets 409, with the current `view` beside the error."""
        try:
            game = play.make_move(
                game_id, signed_in(request).player_id, **parse(MoveSerializer, request.data)
            )
        except play.StaleMove as stale:
            stale.extra = self._table(stale.game)
            raise
        return Response(self._table(game))

    @extend_schema(request=None, responses=TableSerializer)
    @action(detail=True, methods=["post"])
    def resign(self, request: Request, game_id: str) -> Response:
        return Response(self._table(play.resign(game_id, signed_in(request).player_id)))

    def _table(self, game: GameState) -> dict[str, Any]:
        return TableSerializer({"view": view_for(game, visitor(self.request))}).data
