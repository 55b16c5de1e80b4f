"""The rows that a game's state gives each table."""

from collections import Counter

from msgspec import json

from . import engine
from .domain.state import GameState
from .eventlog.projections import Rows
from .rulesets import find_rule_sets

FEATS = ("pique", "repique", "capet")
SIDES = ("first", "second")
# Created, result entered, closed.
_SHORTEST_STREAM = 3


def game_rows(game: GameState) -> Rows:
    if game.removed:
        return {}
    setup, outcome = game.setup, game.outcome
    closing = game.closing if outcome else None
    reporter = game.sheet.reporter
    report = None if reporter is None else game.sheet.reports[reporter]
    row = {
        "first_id": setup.players[0],
        "second_id": setup.players[1],
        "rule_set": setup.terms.rule_set,
        "context": setup.context,
        "rated": setup.rated,
        "paper": setup.paper,
        "status": game.status,
        "to_move_id": None if game.turn is None else setup.players[game.turn],
        "created_at": game.created_at,
        "started_at": game.started_at,
        "played_at": game.played_at,
        "ending": outcome.ending if outcome else "",
        "winner_seat": outcome.winner if outcome else None,
        "first_total": outcome.totals[0] if outcome else None,
        "second_total": outcome.totals[1] if outcome else None,
        "value": outcome.value if outcome else None,
        "boards": json.decode(json.encode(outcome.boards)) if outcome else None,
        "closing_sequence": closing.sequence if closing else 0,
        "closing_hash": closing.hash if closing else "",
        "reported_seat": reporter,
        "reported_first": report[0] if report else None,
        "reported_second": report[1] if report else None,
        "disputed": bool(game.disputes.open_cases),
        "entered_by_player": game.entered_by_player,
        "due_at": game.due_at,
        "bot_turn_since": game.since if game.bot_to_move else None,
    }
    return {game.id: row}


def dispute_rows(game: GameState) -> Rows:
    return {
        f"{game.id}-{case.number}": {
            "game_id": game.id,
            "number": case.number,
            "raised_by_id": game.setup.players[case.seat],
            "raised_at": case.at,
            "stage": case.stage,
            "director_id": case.director or None,
            "paused_until": game.paused_until if game.disputes.paused_for == case.number else None,
        }
        for case in game.disputes.cases
        if not game.removed
    }


def who_dealt(game: GameState) -> int:
    """Return 1 if the first seat dealt first, -1 if the second did, 0 if that is not known."""
    first_deal = game.cards.earlier[0] if game.cards.earlier else game.cards.deal
    dealer = first_deal.dealer if first_deal else game.setup.first_dealer
    return 0 if dealer is None else 1 - 2 * dealer


def _length(rules: engine.Rules) -> float:
    usual = engine.RULE_SETS[rules.name]
    if rules.target and usual.target:
        return rules.target / usual.target
    return (rules.deals or 1) / find_rule_sets()[rules.name].usual_deals


def tally_rows(game: GameState) -> Rows:
    if game.removed or not (game.outcome and game.closing):
        return {}
    deals = [*game.cards.earlier, *filter(None, [game.cards.deal])]
    feats = Counter((SIDES[score.seat], str(score.reason)) for deal in deals for score in deal.scores)
    row = {
        "dealt": who_dealt(game),
        "length": _length(game.cards.rules),
        "may_be_corrected": game.closing.at != game.played_at and game.closing.sequence > _SHORTEST_STREAM,
        "deals": len(deals),
        **{f"{side}_{feat}s": feats[side, feat] for side in SIDES for feat in FEATS},
    }
    return {game.id: row}
