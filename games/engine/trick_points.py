"""Which points the twelve tricks can give, and in what order, whatever the cards. Seat 0 is elder."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from games.rulesets import Rules

from .cards import HAND_SIZE, SEATS, Seat, put


class Reading(NamedTuple):
    """One way in which play can have given some points, in their order."""

    #: None if the points stop before the last trick is won.
    elder_won: int | None
    #: The last two points are the last trick's, and so one score.
    ends_with_two: bool


class WholePlay(NamedTuple):
    points: tuple[int, int]
    elder_won: int


def read_play(rules: Rules, scorers: Sequence[Seat]) -> set[Reading]:
    """Find the ways in which play can begin, given who scored each point. Empty if no play can."""
    readings, places = set(), {(0, 0, 0)}
    for number in range(1, HAND_SIZE + 1):
        reached = set()
        for place, leader, elder_won in places:
            for winner, lead, win in _list_tricks(rules, leader, number):
                scored, rest = [leader] * lead + [winner] * win, list(scorers[place:])
                won = elder_won + (winner == 0)
                if number == HAND_SIZE and rest == scored:
                    readings.add(Reading(won, win == 2))
                elif rest in ([], [leader] * lead):
                    readings.add(Reading(None, False))
                elif rest[: len(scored)] == scored:
                    reached.add((place + len(scored), winner, won))
        places = reached
    return readings


@cache
def list_whole_plays(rules: Rules) -> frozenset[WholePlay]:
    plays = {(0, WholePlay((0, 0), 0))}
    for number in range(1, HAND_SIZE + 1):
        later = set()
        for leader, (points, elder_won) in plays:
            for winner, lead, win in _list_tricks(rules, leader, number):
                led = put(points, leader, points[leader] + lead)
                later.add((winner, WholePlay(put(led, winner, led[winner] + win), elder_won + (winner == 0))))
        plays = later
    return frozenset(play for _, play in plays)


def _list_tricks(rules: Rules, leader: Seat, number: int) -> Iterator[tuple[Seat, int, int]]:
    """Each way that a trick can go: its winner, the points for the lead and the points for winning."""
    last = number == HAND_SIZE
    for winner in SEATS:
        if rules.every_lead_scores:
            yield winner, 1, (winner != leader) + last
            continue
        yield winner, 0, 1
        # A ten or higher scores as it is led, and only such a card can beat it.
        yield winner, 1, 1 + last
        if last and winner != leader:
            yield winner, 0, 2
