"""A finished game's tally, as a projection of its stream."""

from collections import Counter

from games import engine
from games.eventlog.projections import Projection, Rows
from games.play.state import GameState

from .models import Tally

FEATS = ("pique", "repique", "capet")
SIDES = ("first", "second")
#: From the same simulation as the rating parameters.
_USUAL_DEALS = {"classic": 2.3, "rubicon": 6.0, "au-cent": 3.7}
# Created, result entered, closed.
_SHORTEST_STREAM = 3


def who_dealt(game: GameState) -> int:
    """1 if the first seat dealt first, -1 if the second did, 0 if that is not known."""
    first_deal = game.cards.earlier[0] if game.cards.earlier else game.cards.deal
    dealer = first_deal.dealer if first_deal else game.setup.first_dealer
    return 0 if dealer is None else 1 - 2 * dealer


def _length(rules: engine.Rules) -> float:
    usual = engine.RULE_SETS[rules.name]
    if rules.target and usual.target:
        return rules.target / usual.target
    return (rules.deals or 1) / _USUAL_DEALS[rules.name]


def _rows(game: GameState) -> Rows:
    if not (game.outcome and game.closing):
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


TALLIES = Projection(Tally, "game_id", _rows)
