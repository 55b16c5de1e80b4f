from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.signin.access import signed_in
from games.domain.outcome import Outcome
from games.domain.paper_sheet import MOST_POINTS, Totals
from games.domain.play import GAME
from games.domain.state import GameState
from games.eventlog import store
from games.eventlog.events import Value
from games.services import paper as services
from piquet_site.core.api.parsing import parse
from piquet_site.core.api.schema import TypedField


class PaperView(Value, frozen=True):
    """Pairs are by seat."""

    reports: tuple[Totals | None, Totals | None]
    pads: tuple[tuple[Totals, ...], tuple[Totals, ...]]
    has_record: bool
    outcome: Outcome | None


class PaperSerializer(serializers.Serializer[Any]):
    paper = TypedField(PaperView)


def _pair(**options: Any) -> serializers.ListField:
    points = serializers.IntegerField(min_value=0, max_value=MOST_POINTS)
    return serializers.ListField(child=points, min_length=2, max_length=2, **options)


class ConfirmSerializer(serializers.Serializer[Any]):
    totals = _pair(help_text="By seat.")


class ReportSerializer(ConfirmSerializer):
    insist = serializers.BooleanField(
        default=False, help_text="Send totals that were questioned all the same."
    )


class DealSerializer(serializers.Serializer[Any]):
    deal = serializers.IntegerField(min_value=1)
    points = _pair(allow_null=True, help_text="By seat. Null strikes out the last deal.")


class TypedRecordSerializer(serializers.Serializer[Any]):
    record = serializers.CharField(max_length=services.LONGEST_RECORD, trim_whitespace=False)


def _answer(game: GameState) -> Response:
    paper = PaperView(game.sheet.reports, game.sheet.pads, bool(game.sheet.record), game.outcome)
    return Response(PaperSerializer({"paper": paper}).data)


class SheetView(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(responses=PaperSerializer)
    def get(self, request: Request, game_id: str) -> Response:
        """What the players of a paper game have written down, for them and its directors."""
        game = store.load(GAME, game_id)
        services.require_party(game, signed_in(request).player_id)
        return _answer(game)


class ReportView(APIView):
    @extend_schema(request=ReportSerializer, responses=PaperSerializer)
    def post(self, request: Request, game_id: str) -> Response:
        """Report your game's totals. If your opponent has reported others, a dispute opens."""
        data, player_id = parse(ReportSerializer, request.data), signed_in(request).player_id
        return _answer(
            services.report_result(game_id, player_id, tuple(data["totals"]), insist=data["insist"])
        )


class ConfirmView(APIView):
    @extend_schema(request=ConfirmSerializer, responses=PaperSerializer)
    def post(self, request: Request, game_id: str) -> Response:
        """Agree with the totals that your opponent reported."""
        totals = tuple(parse(ConfirmSerializer, request.data)["totals"])
        return _answer(services.confirm_result(game_id, signed_in(request).player_id, totals))


class DealsView(APIView):
    @extend_schema(request=DealSerializer, responses=PaperSerializer)
    def post(self, request: Request, game_id: str) -> Response:
        """Write or correct a deal on your score pad. It is safe to repeat."""
        data, player_id = parse(DealSerializer, request.data), signed_in(request).player_id
        return _answer(
            services.note_deal(game_id, player_id, data["deal"], data["points"] and tuple(data["points"]))
        )


class AttachView(APIView):
    @extend_schema(request=TypedRecordSerializer, responses=PaperSerializer)
    def post(self, request: Request, game_id: str) -> Response:
        """Attach a typed record, for audit."""
        text = parse(TypedRecordSerializer, request.data)["record"]
        return _answer(services.attach_record(game_id, signed_in(request).player_id, text))
