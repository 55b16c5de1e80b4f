from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_serializer
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.signin.access import signed_in
from games.actions import disputes as actions
from games.domain.play import GAME
from games.domain.state import GameState
from games.eventlog import store
from games.presenters.disputes import DocketView, read_disputes
from games.services import dispute_access
from games.services.disputes import Preview
from piquet_site.core.actions import Action
from piquet_site.core.api.schema import TypedField


@extend_schema_serializer(component_name="Docket")
class DisputesSerializer(serializers.Serializer[Any]):
    docket = TypedField(DocketView)


class PreviewAnswerSerializer(serializers.Serializer[Any]):
    preview = TypedField(Preview)


def _load(request: Request, game_id: str) -> GameState:
    game = store.load(GAME, game_id)
    dispute_access.require_reader(game, signed_in(request))
    return game


def _answer(game: GameState) -> Response:
    return Response(DisputesSerializer({"docket": read_disputes(game)}).data)


def _run(request: Request, action: type[Action], game_id: str, *args: object) -> Response:
    has_body = action not in (actions.WithdrawDispute, actions.InspectCards)
    game = action(data=request.data if has_body else {}).run_for(request, game_id, *args)
    if not isinstance(game, GameState):  # A repeated request does nothing, so it only reads.
        game = _load(request, game_id)
    elif dispute_access.plays_the_same_boards(game, signed_in(request)):
        # An organiser at another duplicate table may name a director, but may read nothing.
        return Response(DisputesSerializer({"docket": DocketView([], [], None, "")}).data)
    return _answer(game)


class DisputesView(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(responses=DisputesSerializer)
    def get(self, request: Request, game_id: str) -> Response:
        """A game's disputes and rulings, for its players and directors."""
        return _answer(_load(request, game_id))

    @extend_schema(request=actions.RaiseDispute, responses=DisputesSerializer)
    def post(self, request: Request, game_id: str) -> Response:
        """Flag a move, a deal or the whole of your own game."""
        return _run(request, actions.RaiseDispute, game_id, signed_in(request).player_id)


class NotesView(APIView):
    @extend_schema(request=actions.AddNote, responses=DisputesSerializer)
    def post(self, request: Request, game_id: str, number: int) -> Response:
        """Answer a dispute, or add to it."""
        return _run(request, actions.AddNote, game_id, signed_in(request).player_id, number)


class WithdrawView(APIView):
    @extend_schema(request=None, responses=DisputesSerializer)
    def post(self, request: Request, game_id: str, number: int) -> Response:
        """Withdraw a dispute that you raised."""
        return _run(request, actions.WithdrawDispute, game_id, signed_in(request).player_id, number)


class DirectorView(APIView):
    @extend_schema(request=actions.NameDirector, responses=DisputesSerializer)
    def post(self, request: Request, game_id: str, number: int) -> Response:
        """Name a member as the director of one dispute."""
        return _run(request, actions.NameDirector, game_id, signed_in(request), number)


class LookView(APIView):
    @extend_schema(request=None, responses=DisputesSerializer)
    def post(self, request: Request, game_id: str, number: int) -> Response:
        """Open a running game's hidden cards to yourself in its replay. The players are told."""
        return _run(request, actions.InspectCards, game_id, signed_in(request), number)


class RulingsView(APIView):
    @extend_schema(request=actions.GiveRuling, responses=DisputesSerializer)
    def post(self, request: Request, game_id: str) -> Response:
        """Make a ruling."""
        return _run(request, actions.GiveRuling, game_id, signed_in(request))


class PreviewView(APIView):
    @extend_schema(request=actions.GiveRuling, responses=PreviewAnswerSerializer)
    def post(self, request: Request, game_id: str) -> Response:
        """What a ruling would change. Nothing is written."""
        preview = actions.PreviewRuling(data=request.data).run(None, game_id, signed_in(request))
        return Response(PreviewAnswerSerializer({"preview": preview}).data)
