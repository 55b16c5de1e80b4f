from typing import Any, get_args

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.engine import COLUMNS, RULE_SETS
from games.presenters.sheet import write_sheet
from games.records import EndingKind, RecordError, score_record
from games.records.record import SEAT_WORDS
from piquet_site.core.api.errors import ErrorDetailSerializer, error_body
from piquet_site.core.api.parsing import parse
from piquet_site.core.errors import translate


class RecordSerializer(serializers.Serializer[Any]):
    record = serializers.CharField(
        trim_whitespace=False, help_text="The text of a game record, 1 MB at most."
    )


class ColumnsSerializer(serializers.Serializer[Any]):
    def get_fields(self) -> dict[str, serializers.Field[Any, Any, Any, Any]]:
        return {column: serializers.IntegerField() for column in (*COLUMNS, "total")}


def _pair() -> serializers.ListField:
    return serializers.ListField(
        child=serializers.IntegerField(),
        min_length=2,
        max_length=2,
        help_text="The first player's comes first.",
    )


class ScoredLineSerializer(serializers.Serializer[Any]):
    label = serializers.CharField()  # type: ignore[assignment]
    reason = serializers.CharField()
    points = _pair()


class ScoredDealSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    dealer = serializers.ChoiceField(SEAT_WORDS)
    elder = ColumnsSerializer()
    younger = ColumnsSerializer()
    lines = ScoredLineSerializer(many=True, help_text="Every score in order, in words.")
    notes = serializers.ListField(
        child=serializers.CharField(), help_text="What came of reaching 30, in words."
    )


class ScoredRecordSerializer(serializers.Serializer[Any]):
    rules = serializers.ChoiceField(list(RULE_SETS))
    deals = ScoredDealSerializer(many=True)
    totals = _pair()
    winner = serializers.ChoiceField([*SEAT_WORDS, "draw"], allow_null=True)
    value = serializers.IntegerField(allow_null=True)
    ending = serializers.ChoiceField(get_args(EndingKind), required=False)
    notes = serializers.ListField(child=serializers.CharField(), help_text="What scored nothing, in words.")


class RecordFaultSerializer(ErrorDetailSerializer):
    line = serializers.IntegerField(required=False, help_text="The first line at which the record is wrong.")


class RecordErrorSerializer(serializers.Serializer[Any]):
    error = RecordFaultSerializer()


class ScoreView(APIView):
    authentication_classes = ()
    permission_classes = ()

    @extend_schema(
        operation_id="score_record",
        request=RecordSerializer,
        responses={200: ScoredRecordSerializer, 400: RecordErrorSerializer},
    )
    def post(self, request: Request) -> Response:
        """Score a game record, with the reason for every point. Anybody may, and nothing is stored."""
        try:
            scored = score_record(parse(RecordSerializer, request.data)["record"])
        except RecordError as error:
            return Response(error_body(error.rule, translate(error), line=error.line), status=400)
        body: dict[str, Any] = scored.as_json()
        for deal, told in zip(body["deals"], write_sheet(scored.view, scored.names).deals, strict=True):
            deal.update(lines=told.lines, notes=told.notes)
        return Response(ScoredRecordSerializer(body).data)
