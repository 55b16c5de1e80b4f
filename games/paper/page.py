"""What a paper game's page shows."""

from typing import Any

from django.http import HttpRequest

from accounts.signin.access import visitor
from games import words
from games.disputes import access
from games.engine import Seat
from games.play import contexts
from games.play.names import names_of
from games.play.state import GameState
from games.play.stream import GAME

from .access import player_at
from .doubts import is_rubicon, read_pad
from .forms import DealForm, PointsForm


def page_context(request: HttpRequest, game: GameState) -> dict[str, Any]:
    seat, names, rules = game.seat_of(player_at(request, game)), names_of(game), game.cards.rules
    outcome = game.outcome
    own, other = (None, None) if seat is None else (game.sheet.reports[seat], game.sheet.reports[1 - seat])
    pad = pad_context(game, seat)
    return {
        "seat": seat,
        "topic": GAME.stream(game.id),
        "terms": game.setup.terms,
        "origin": contexts.origin_of(game.setup.context, game.id),
        "result": outcome and words.describe_outcome(outcome, names),
        "value": outcome and words.describe_value(rules, outcome.value),
        "rubiconed": outcome and outcome.ending == "entered" and is_rubicon(rules, outcome.totals),
        "own_entry": game.entered_by_player,
        "is_reported": any(game.sheet.reports),
        "opponent": None if seat is None else names[1 - seat],
        "own_report": own and words.describe_totals(own, names),
        "other_report": other and words.describe_totals(other, names),
        "other_totals": other,
        "report_form": PointsForm(names, auto_id="total-%s"),
        "deal_form": DealForm(names, auto_id="pad-%s", initial={"deal": len(pad["deals"]) + 1}),
        "may_attach": seat is not None or access.is_director(game, visitor(request)),
        "has_record": bool(game.sheet.record),
        **pad,
    }


def pad_context(game: GameState, seat: Seat | None) -> dict[str, Any]:
    deals, names, rules = () if seat is None else game.sheet.pads[seat], names_of(game), game.cards.rules
    reading = read_pad(rules, deals)
    return {
        "game_id": game.id,
        "names": names,
        "deals": deals,
        "reading": reading,
        "is_open": not game.outcome,
        "pad_result": reading.result and words.describe_result(reading.result, names),
        "pad_value": reading.result and words.describe_value(rules, reading.result.value),
    }
