"""Comparing players from different groups, which need not be of one size."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from .forfeits import count_forfeits
from .table import Row
from .tie_breaks import FROM_SCORES, TieBreak


def rank_across_groups(rows: Iterable[Row]) -> list[Row]:
    """Rank by points a match, then by each tie-break a match. Head-to-head is left out: they have not met."""
    merits = [(_find_merit(row), row) for row in rows]
    merits.sort(key=lambda each: each[0], reverse=True)
    order = [merit for merit, _row in merits]
    return [replace(row, rank=order.index(merit) + 1) for merit, row in merits]


def _find_merit(row: Row) -> list[Fraction]:
    games = row.games or 1
    merit = [Fraction(row.points, games), Fraction(row.board_points or 0, games)]
    for tie_break, figure in row.tie_breaks.items():
        if tie_break in FROM_SCORES:
            merit += [Fraction(-count_forfeits(row.lines, tie_break, cycles=1)), figure.value / games]
        elif tie_break != TieBreak.HEAD_TO_HEAD:
            # Both the number of its terms and their size grow with the group.
            merit.append(figure.value / games**2)
    return merit
