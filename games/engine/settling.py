"""Settling a pique or repique from the points alone, for a table that has forgotten its cards."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeAlias

from .actions import PARTS
from .cards import SEATS, Seat
from .errors import IllegalMove, gettext_noop
from .game import new_game
from .rules import Rules
from .scores import COLUMNS, Bonus, Reason, Score, score_bonus
from .scoring import award, close_offer
from .state import DealState

Source: TypeAlias = Literal["blank", "ruff", "sequences", "sets", "tricks", "cards"]
_REASONS: dict[Source, Reason] = {
    "blank": "blank",
    "ruff": "ruff-hand",
    "sequences": "sequences",
    "sets": "sets",
    "tricks": "trick",
    "cards": "cards",
}
SOURCES = tuple(_REASONS)
# The last trick can score 2. More is a run of single points, any of which may earn a pique or end the game.
MOST_AT_ONCE = 2


@dataclass(frozen=True, slots=True)
class Points:
    """Who scored, in which part, and how many."""

    seat: Seat
    column: Source
    points: int


@dataclass(frozen=True, slots=True)
class Settlement:
    """What came of each player's reaching 30, and the deal's points with any bonus."""

    bonuses: tuple[Bonus, ...]
    points: tuple[int, int]
    totals: tuple[int, int]
    game_over: bool


def settle_points(
    rules: Rules, entries: Iterable[Points], totals: tuple[int, int] = (0, 0), pique_declared: bool = True
) -> Settlement:
    """Score a deal's points as the engine would, from these totals.

    Parts count in their own order, whenever they were spoken; the tricks count in the order given.
    """
    state = new_game(rules, totals=totals)
    deal = DealState(1, 0, ((), ()), (), ((), ()), "tricks", 0)
    for entry in _put_in_order(entries):
        deal = award(state, deal, Score(entry.seat, entry.column, entry.points, _REASONS[entry.column]))
        if deal.phase == "pique":
            deal = close_offer(deal, "scored" if pique_declared else "passed")._replace(phase="tricks")
            if pique_declared:
                deal = award(state, deal, score_bonus(deal.bonuses[-1]))
        if deal.phase == "over":
            break
    return Settlement(deal.bonuses, deal.points, state._replace(deal=deal).totals, deal.phase == "over")


def _put_in_order(entries: Iterable[Points]) -> list[Points]:
    """The entries part by part, with each part of the calls as one score."""
    ordered: list[Points] = []
    for entry in sorted(map(_check, entries), key=lambda entry: COLUMNS.index(entry.column)):
        if not entry.points:
            continue
        if entry.column == "tricks" and entry.points > MOST_AT_ONCE:
            ordered += [Points(entry.seat, "tricks", 1)] * entry.points
        elif not ordered or entry.column == "tricks" or ordered[-1].column != entry.column:
            ordered.append(entry)
        elif ordered[-1].seat != entry.seat:
            raise IllegalMove(
                "both-scored", gettext_noop("Only one player can score in a part, except in the tricks.")
            )
        elif entry.column in PARTS:
            ordered[-1] = Points(entry.seat, entry.column, ordered[-1].points + entry.points)
        else:
            raise IllegalMove("scored-twice", gettext_noop("A blank or the cards score only once in a deal."))
    return ordered


def _check(entry: Points) -> Points:
    if entry.seat not in SEATS or entry.column not in SOURCES or entry.points < 0:
        raise IllegalMove(
            "bad-points", gettext_noop("Each entry needs a player, a part and points of 0 or more.")
        )
    return entry
