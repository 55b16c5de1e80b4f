"""Who plays in which division next season."""

from collections.abc import Sequence
from math import ceil

LineUp = tuple[tuple[str, ...], ...]


def count_divisions(players: int, size: int) -> int:
    """Count the fewest divisions of at most `size`, but never so many that a player is alone."""
    return max(min(ceil(players / size), players // 2), 1)


def line_up(tables: Sequence[Sequence[str]], members: Sequence[str], count: int, promoted: int) -> LineUp:
    """Share `members` among `count` divisions, whose sizes differ by at most one.

    `tables` are last season's, from the top. Promotion is kept whatever the sizes become. A place that
    falls free saves a relegated player first, and newcomers start at the bottom, in the order given.
    """
    order: list[str] = []
    rising: list[list[str]] = []
    falling: list[str] = []
    for level, table in enumerate(tables):
        staying = [player for player in table if player in members]
        up = staying[: _count_moving(tables, level - 1, promoted)]
        safe = len(table) - _count_moving(tables, level, promoted)
        down = [player for player in staying if player in table[safe:] and player not in up]
        order += [*up, *falling, *(player for player in staying if player not in (*up, *down))]
        rising.append(up)
        falling = down
    order = list(dict.fromkeys([*order, *members]))

    divisions = []
    for level in range(count):
        size = len(order) // (count - level)
        earned = [p for up in rising[level + 1 : level + 2] for p in up if p in order][: size // 2]
        chosen = {*earned, *[player for player in order if player not in earned][: size - len(earned)]}
        divisions.append(tuple(player for player in order if player in chosen))
        order = [player for player in order if player not in chosen]
    return tuple(divisions)


def _count_moving(tables: Sequence[Sequence[str]], upper: int, promoted: int) -> int:
    """Count who changes places between division `upper` (from 0) and the one below: at most half of either."""
    if not 0 <= upper < len(tables) - 1:
        return 0
    return min(promoted, len(tables[upper]) // 2, len(tables[upper + 1]) // 2)
