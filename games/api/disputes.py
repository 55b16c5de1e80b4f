from typing import Any

import msgspec
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.signin.access import signed_in
from games.domain.decisions import Decision
from games.domain.play import GAME
from games.domain.state import GameState
from games.eventlog import store
from games.presenters.disputes import DocketView, read_docket
from games.services import dispute_access, disputes
from games.services.ruling_preview import Preview, preview_ruling
from games.web.disputes.forms import KINDS
from piquet_site.core.api.parsing import parse
from piquet_site.core.api.schema import TypedField


class DocketSerializer(serializers.Serializer[Any]):
    docket = TypedField(DocketView)


class PreviewAnswerSerializer(serializers.Serializer[Any]):
    preview = TypedField(Preview)


class FlagSerializer(serializers.Serializer[Any]):
    reason = serializers.CharField(max_length=disputes.LONGEST_TEXT)
    sequence = serializers.IntegerField(required=False, help_text="The event in dispute.")
    deal = serializers.IntegerField(required=False, help_text="The deal in dispute.")
    pause = serializers.BooleanField(default=True, help_text="Stop play, if you have not had your pause.")


class NoteSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(max_length=disputes.LONGEST_TEXT)


class DirectorSerializer(serializers.Serializer[Any]):
    director = serializers.CharField(help_text="A player's id.")


class DecisionSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(list(KINDS))
    seat = serializers.IntegerField(required=False, help_text="For `adjust` and `time`.")
    points = serializers.IntegerField(required=False, help_text="For `adjust`; a penalty is negative.")
    totals = serializers.ListField(
        child=serializers.IntegerField(), required=False, help_text="For `totals`."
    )
    sequence = serializers.IntegerField(required=False, help_text="For `take-back`: the first move to undo.")
    deal = serializers.IntegerField(required=False, help_text="For `void` and `void-board`.")
    seconds = serializers.IntegerField(required=False, help_text="For `time` and `reopen`.")
    winner = serializers.IntegerField(
        required=False, allow_null=True, help_text="For `award`; null is a draw."
    )
    ruling = serializers.IntegerField(required=False, help_text="For `reverse`.")

    def validate(self, attrs: dict[str, Any]) -> Any:
        try:
            return msgspec.convert(attrs, Decision)
        except msgspec.ValidationError as error:
            raise serializers.ValidationError(str(error)) from error


class ProposalSerializer(serializers.Serializer[Any]):
    decision = DecisionSerializer()
    reason = serializers.CharField(max_length=disputes.LONGEST_TEXT)
    dispute = serializers.IntegerField(required=False)
    final = serializers.BooleanField(default=True, help_text="Whether the ruling ends that dispute.")
    rulings_seen = serializers.IntegerField(
        required=False, help_text="How many rulings you know of. Giving it makes the request safe to repeat."
    )
    seen = serializers.CharField(
        required=False,
        help_text="The docket's `seen`. The ruling is refused if the result, a report or a dispute has changed since.",
    )


def _answer(game: GameState) -> Response:
    return Response(DocketSerializer({"docket": read_docket(game)}).data)


class DisputesView(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(responses=DocketSerializer)
    def get(self, request: Request, game_id: str) -> Response:
        """A game's disputes and rulings, for its players and directors."""
        game = store.load(GAME, game_id)
        dispute_access.require_reader(game, signed_in(request))
        return _answer(game)

    @extend_schema(request=FlagSerializer, responses=DocketSerializer)
    def post(self, request: Request, game_id: str) -> Response:
        """Flag a move, a deal or the whole of your own game."""
        flag = parse(FlagSerializer, request.data)
        return _answer(disputes.raise_dispute(game_id, signed_in(request).player_id, **flag))


class NotesView(APIView):
    @extend_schema(request=NoteSerializer, responses=DocketSerializer)
    def post(self, request: Request, game_id: str, number: int) -> Response:
        """Answer a dispute, or add to it."""
        text = parse(NoteSerializer, request.data)["text"]
        return _answer(disputes.add_note(game_id, signed_in(request).player_id, number, text))


class WithdrawView(APIView):
    @extend_schema(request=None, responses=DocketSerializer)
    def post(self, request: Request, game_id: str, number: int) -> Response:
        return _answer(disputes.withdraw_dispute(game_id, signed_in(request).player_id, number))


class DirectorView(APIView):
    @extend_schema(request=DirectorSerializer, responses=DocketSerializer)
    def post(self, request: Request, game_id: str, number: int) -> Response:
        """Name a member as the director of one dispute."""
        director = parse(DirectorSerializer, request.data)["director"]
        return _answer(disputes.name_director(game_id, signed_in(request), number, director))


class LookView(APIView):
    @extend_schema(request=None, responses=DocketSerializer)
    def post(self, request: Request, game_id: str, number: int) -> Response:
        """Open a running game's hidden cards to yourself in its replay. The players are told."""
        return _answer(disputes.inspect_cards(game_id, signed_in(request), number))


class RulingsView(APIView):
    @extend_schema(request=ProposalSerializer, responses=DocketSerializer)
    def post(self, request: Request, game_id: str) -> Response:
        """Make a ruling."""
        proposal = disputes.Proposal(**parse(ProposalSerializer, request.data))
        return _answer(disputes.give_ruling(game_id, signed_in(request), proposal))


class PreviewView(APIView):
    @extend_schema(request=ProposalSerializer, responses=PreviewAnswerSerializer)
    def post(self, request: Request, game_id: str) -> Response:
        """What a ruling would change. Nothing is written."""
        proposal = disputes.Proposal(**parse(ProposalSerializer, request.data))
        return Response(
            PreviewAnswerSerializer({"preview": preview_ruling(game_id, signed_in(request), proposal)}).data
        )
