"""The table of a season made of club nights."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction


class SeasonMethod(StrEnum):
    TOTAL = "total"
    AVERAGE = "average"
    BEST = "best"


@dataclass(frozen=True)
class Night:
    """A night attended, numbered from 1, with its points in hundredths. `cut` if not among the best."""

    number: int
    points: int
    cut: bool = False


@dataclass(frozen=True)
class SeasonRow:
    """`value` is in whole points. Those not `qualified` came too seldom, and rank below all who are."""

    rank: int
    player: str
    value: Fraction
    nights: tuple[Night, ...]
    qualified: bool


def rank_season(
    nights: Sequence[Mapping[str, int]],
    method: SeasonMethod = SeasonMethod.TOTAL,
    *,
    best: int | None = None,
    min_nights: int = 1,
) -> tuple[SeasonRow, ...]:
    """Rank by total, by average, or by the `best` so many. Each night maps those who came to their points."""
    if method != SeasonMethod.BEST:
        best = len(nights)
    elif best is None or best < 1:
        raise ValueError("Say how many nights count.")
    attended: defaultdict[str, dict[int, int]] = defaultdict(dict)
    for number, night in enumerate(nights, 1):
        for player, points in night.items():
            attended[player][number] = points

    terms, merit = {}, {}
    for player, own in attended.items():
        counted = sorted(own, key=own.__getitem__, reverse=True)[:best]
        terms[player] = tuple(Night(number, points, number not in counted) for number, points in own.items())
        total = Fraction(sum(own[number] for number in counted), 100)
        merit[player] = (
            len(own) >= min_nights,
            total / len(own) if method == SeasonMethod.AVERAGE else total,
        )

    rows: list[SeasonRow] = []
    for player in sorted(merit, key=merit.__getitem__, reverse=True):
        qualified, value = merit[player]
        rank = rows[-1].rank if rows and merit[rows[-1].player] == merit[player] else len(rows) + 1
        rows.append(SeasonRow(rank, player, value, terms[player], qualified))
    return tuple(rows)
