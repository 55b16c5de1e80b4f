from typing import Any

import django_filters
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status, viewsets
from rest_framework.decorators import action
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.players.api import PlayerSerializer
from accounts.signin.access import signed_in, visitor
from games.actions.recording import RecordGame
from games.domain import shuffle
from games.domain.outcome import Outcome
from games.domain.state import GameState
from games.models import Game, GameQuerySet
from games.presenters.moves import MoveSerializer
from games.services import play
from games.services.seats import TableView, load_for, view_for
from piquet_site.core.api.parsing import parse
from piquet_site.core.api.schema import TypedField


class GameSerializer(serializers.ModelSerializer[Game]):
    players = PlayerSerializer(many=True, read_only=True)
    your_turn = serializers.SerializerMethodField()
    outcome = TypedField(Outcome | None)

    class Meta:
        model = Game
        fields = [
            "id",
            "players",
            "rule_set",
            "rated",
            "paper",
            "status",
            "your_turn",
            "created_at",
            "played_at",
            "outcome",
        ]

    def get_your_turn(self, game: Game) -> bool:
        # Others are not told whose turn it is: in duplicate it would say who is taking the tricks.
        user = visitor(self.context["request"])
        return user is not None and game.to_move_id == user.player_id


class TableSerializer(serializers.Serializer[Any]):
    view = TypedField(TableView)


class ReadySerializer(serializers.Serializer[Any]):
    entropy = serializers.RegexField(
        f"^{shuffle.ENTROPY_PATTERN}$", default="", help_text="Your own randomness for the shuffle."
    )


class GameFilter(django_filters.FilterSet):
    player = django_filters.CharFilter(method="of_player", label="A player's id.")

    class Meta:
        model = Game
        fields = ["status", "rule_set"]

    def of_player(self, games: GameQuerySet, name: str, value: str) -> QuerySet[Game]:
        return games.of(value)


def _answer(request: Request, game: GameState) -> Response:
    return Response(TableSerializer({"view": view_for(game, visitor(request))}).data)


class GameViewSet(viewsets.ReadOnlyModelViewSet[Game]):
    """Games, newest first."""

    queryset = Game.objects.with_players()
    serializer_class = GameSerializer
    filterset_class = GameFilter
    lookup_url_kwarg = "game_id"
    lookup_value_converter = "slug"

    @extend_schema(request=RecordGame, responses={201: GameSerializer})
    def create(self, request: Request) -> Response:
        """Record a game played with real cards. Your opponent confirms it; an organiser's counts at once.

        A result that is unlikely (400) or recorded already (409) goes through with `insist`.
        """
        signed_in(request)
        game = get_object_or_404(self.get_queryset(), id=RecordGame(data=request.data).run_for(request))
        return Response(self.get_serializer(game).data, status.HTTP_201_CREATED)

    @extend_schema(responses=TableSerializer)
    @action(detail=True)
    def view(self, request: Request, game_id: str) -> Response:
        """The game from your seat, or as a spectator sees it."""
        return _answer(request, load_for(game_id, visitor(request)))

    @extend_schema(request=ReadySerializer, responses=TableSerializer)
    @action(detail=True, methods=["post"])
    def ready(self, request: Request, game_id: str) -> Response:
        """Sit down. The cards are dealt once both players have."""
        game = play.say_ready(game_id, signed_in(request).player_id, **parse(ReadySerializer, request.data))
        return _answer(request, game)

    @extend_schema(request=MoveSerializer, responses=TableSerializer)
    @action(detail=True, methods=["post"])
    def moves(self, request: Request, game_id: str) -> Response:
        """Make a move. A stale one gets 409, with the current `view` beside the error."""
        try:
            game = play.make_move(
                game_id, signed_in(request).player_id, **parse(MoveSerializer, request.data)
            )
        except play.StaleMove as stale:
            stale.extra = _answer(request, stale.game).data
            raise
        return _answer(request, game)

    @extend_schema(request=None, responses=TableSerializer)
    @action(detail=True, methods=["post"])
    def resign(self, request: Request, game_id: str) -> Response:
        return _answer(request, play.resign(game_id, signed_in(request).player_id))
