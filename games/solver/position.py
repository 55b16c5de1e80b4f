"""A moment in the tricks, with both hands known."""

from collections.abc import Sequence
from typing import NamedTuple

from games.engine import Card, Rules, Score, Seat, State, Trick
from games.engine.scores import IN_PLAY, THIRTY

from .bits import Bits, to_bits
from .tally import Needs


class Position(NamedTuple):
    """`hand` is that of the player whose card it is; `won` and `needs` are as they stood before `lead`."""

    hand: Bits
    other: Bits
    lead: Card | None = None
    #: The tricks of the player who leads to this one.
    won: int = 0
    needs: Needs = (0, 0)


def position_of(state: State) -> Position:
    """The position of the seat on turn in a game that waits for a card."""
    deal = state.deal
    if deal is None or deal.phase != "tricks":
        raise ValueError("The game is not waiting for a card.")
    hands = to_bits(deal.hands[deal.turn]), to_bits(deal.hands[1 - deal.turn])
    return make_position(state.rules, deal.turn, hands, deal.lead, deal.tricks, deal.scores)


def make_position(
    rules: Rules,
    seat: Seat,
    hands: tuple[Bits, Bits],
    lead: Card | None,
    tricks: Sequence[Trick],
    scores: Sequence[Score],
) -> Position:
    """The position of the seat on turn, from its hand and the other, and the deal so far."""
    leader = 1 - seat if lead else seat
    leads = [place for place, score in enumerate(scores) if score.reason == "lead" and score.card == lead]
    before = scores[: leads[0]] if leads else scores
    needs = _find_need(rules, before, leader), _find_need(rules, before, 1 - leader)
    return Position(*hands, lead, sum(trick.winner == leader for trick in tricks), needs)


def _find_need(rules: Rules, scores: Sequence[Score], seat: Seat) -> int:
    if any(score.seat == seat and score.column == "repique" for score in scores):
        return 0
    counted = [score for score in scores if rules.pique == "deal" or score.column in IN_PLAY]
    if any(score.seat != seat for score in counted):
        return 0
    return max(THIRTY - sum(score.points for score in counted), 0)
