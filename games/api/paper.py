from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.signin.access import signed_in
from games.actions import paper as actions
from games.actions.recording import AcceptReport, CorrectDate, WithdrawRecord
from games.domain.outcome import Outcome
from games.domain.paper_sheet import Totals
from games.domain.play import GAME
from games.eventlog import store
from games.eventlog.events import Value
from games.services.paper import digest_record, read_record, require_player_or_director
from piquet_site.core.actions import Action
from piquet_site.core.api.schema import TypedField
from piquet_site.core.once import View


class PaperView(Value, frozen=True):
    """Pairs are by seat. Send `seen` with a typed record, to replace only the one that you know of."""

    reports: tuple[Totals | None, Totals | None]
    pads: tuple[tuple[Totals, ...], tuple[Totals, ...]]
    has_record: bool
    outcome: Outcome | None
    seen: str


class PaperSerializer(serializers.Serializer[Any]):
    paper = TypedField(PaperView)


def _answer(request: Request, game_id: str) -> Response:
    game = store.load(GAME, game_id)
    require_player_or_director(game, signed_in(request).player_id)
    sheet, has_record = game.sheet, bool(read_record(game))
    paper = PaperView(sheet.reports, sheet.pads, has_record, game.outcome, digest_record(game))
    return Response(PaperSerializer({"paper": paper}).data)


class SheetView(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(responses=PaperSerializer)
    def get(self, request: Request, game_id: str) -> Response:
        """What the players of a paper game have written down, for them and its directors."""
        return _answer(request, game_id)


def _make_view(action: type[Action], description: str) -> View:
    @extend_schema(request=action, responses=PaperSerializer, description=description)
    @api_view(["POST"])
    def paper(request: Request, game_id: str) -> Response:
        action(data=request.data).run_for(request, game_id, signed_in(request).player_id)
        return _answer(request, game_id)

    return paper


report = _make_view(
    actions.ReportResult, "Report your game's totals. If your opponent has reported others, a dispute opens."
)
confirm = _make_view(actions.ConfirmResult, "Agree with the totals that your opponent reported.")
deals = _make_view(actions.NoteDeal, "Write or correct a deal on your score pad. It is safe to repeat.")
withdraw = _make_view(WithdrawRecord, "Take back a recorded game that your opponent has not answered.")
attach = _make_view(actions.AttachRecord, "Attach a typed record, for audit.")


@extend_schema(request=AcceptReport, responses=PaperSerializer)
@api_view(["POST"])
def accept(request: Request, game_id: str) -> Response:
    """Confirm a player's report in the opponent's place. For the game's directors."""
    AcceptReport(data=request.data).run_for(request, game_id, signed_in(request))
    return _answer(request, game_id)


@extend_schema(request=CorrectDate, responses=PaperSerializer)
@api_view(["POST"])
def correct_date(request: Request, game_id: str) -> Response:
    """Move a recorded game to another day. For organisers."""
    CorrectDate(data=request.data).run_for(request, game_id, signed_in(request))
    return _answer(request, game_id)
