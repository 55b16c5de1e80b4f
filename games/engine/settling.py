"""Settling a pique or repique from the points alone, when the cards were not recorded. Seat 0 is elder."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from games.rulesets import Rules
from piquet_site.core.translatable import gettext_noop

from .actions import PARTS
from .cards import SEATS, Seat
from .errors import IllegalMove
from .game import new_game
from .scores import COLUMNS, IN_PLAY, Bonus, Reason, Score, score_bonus
from .scoring import award, close_offer
from .state import DealState
from .trick_points import read_play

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


@dataclass(frozen=True, slots=True)
class Points:
    """Who scored, in which part, and how many."""

    seat: Seat
    column: Source
    points: int


FIRST_LEAD = Points(0, "tricks", 1)


@dataclass(frozen=True, slots=True)
class Settlement:
    """What came of each player's reaching 30, and the deal's points with any bonus."""

    bonuses: tuple[Bonus, ...]
    points: tuple[int, int]
    totals: tuple[int, int]
    game_over: bool


def settle_points(
    rules: Rules,
    entries: Iterable[Points],
    totals: tuple[int, int] = (0, 0),
    pique_declared: bool = True,
    *,
    last_trick: bool = False,
) -> Settlement:
    """Score a deal's points as the engine would, from these totals.

    Parts count in their own order, whenever they were spoken; the tricks count in the order given,
    a point at a time. Only the last trick can score 2 at once: where the last two points may or may not be
    that, `last_trick` says which.
    """
    state = new_game(rules, totals=totals)
    deal = DealState(1, 0, ((), ()), (), ((), ()), "tricks", 0)
    for entry in _join_last_trick(rules, put_in_order(rules, entries), last_trick):
        deal = award(state, deal, Score(entry.seat, entry.column, entry.points, _REASONS[entry.column]))
        if deal.phase == "pique":
            deal = close_offer(deal, "scored" if pique_declared else "passed")._replace(phase="tricks")
            if pique_declared:
                deal = award(state, deal, score_bonus(deal.bonuses[-1]))
        if deal.phase == "over":
            break
    return Settlement(deal.bonuses, deal.points, state._replace(deal=deal).totals, deal.phase == "over")


def lacks_first_lead(rules: Rules, entries: Iterable[Points]) -> bool:
    """Whether play has begun without the point that elder's first lead must have scored."""
    in_play = [entry for entry in _sort(entries) if entry.column in IN_PLAY]
    return rules.every_lead_scores and bool(in_play) and (in_play[0].seat, in_play[0].column) != (0, "tricks")


def list_scorers(ordered: Sequence[Points]) -> list[Seat]:
    """List who scored each point of the tricks, from what `put_in_order` gives."""
    return [entry.seat for entry in ordered if entry.column == "tricks"]


def put_in_order(rules: Rules, entries: Iterable[Points]) -> list[Points]:
    """The entries part by part: each part of the calls as one score, and the tricks as single points."""
    entries = _sort(entries)
    ordered: list[Points] = []
    for entry in _sort([FIRST_LEAD, *entries]) if lacks_first_lead(rules, entries) else entries:
        if entry.column == "tricks":
            ordered += [Points(entry.seat, "tricks", 1)] * entry.points
        elif not ordered or ordered[-1].column != entry.column:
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


def _join_last_trick(rules: Rules, ordered: list[Points], if_unsure: bool) -> list[Points]:
    readings = read_play(rules, list_scorers(ordered))
    if any(entry.column == "cards" for entry in ordered):
        readings = {reading for reading in readings if reading.elder_won is not None}
    answers = {reading.ends_with_two for reading in readings}
    if True not in answers or (False in answers and not if_unsure):
        return ordered
    end = max(place for place, entry in enumerate(ordered) if entry.column == "tricks")
    return [*ordered[: end - 1], Points(ordered[end].seat, "tricks", 2), *ordered[end + 1 :]]


def _sort(entries: Iterable[Points]) -> list[Points]:
    scored = (entry for entry in map(_check, entries) if entry.points)
    return sorted(scored, key=lambda entry: COLUMNS.index(entry.column))


def _check(entry: Points) -> Points:
    if entry.seat not in SEATS or entry.column not in SOURCES or entry.points < 0:
        raise IllegalMove(
            "bad-points", gettext_noop("Each entry needs a player, a part and points of 0 or more.")
        )
    return entry
