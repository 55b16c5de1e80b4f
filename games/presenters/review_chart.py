"""The geometry of the chart that splits margins into cards and play, in per cent of its width."""

from collections.abc import Sequence
from typing import NamedTuple

# The longest bar, on either side of the middle. The rest of the width is for the figures.
_REACH = 36
_GAP = 1


class Bar(NamedTuple):
    """One bar. The first player's go left of the middle, like their name. Lengths are text, for SVG."""

    points: int
    to_the_left: bool
    x: str
    width: str
    label_x: str


def draw_bars(rows: Sequence[Sequence[int]]) -> list[list[Bar]]:
    longest = max((abs(points) for row in rows for points in row), default=0) or 1

    def draw(points: int) -> Bar:
        width, left = _REACH * abs(points) / longest, points > 0
        x, label_x = (50 - width, 50 - width - _GAP) if left else (50, 50 + width + _GAP)
        return Bar(abs(points), left, f"{x:.1f}", f"{width:.1f}", f"{label_x:.1f}")

    return [[draw(points) for points in row] for row in rows]
