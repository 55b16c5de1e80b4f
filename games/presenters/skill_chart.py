"""The geometry of the charts of a player's skill, in per cent of their size. Lengths are text, for SVG."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from games.domain.review.skill import Estimate, Period, Trend

# How far from the middle the widest interval reaches.
_REACH = 48
_STEPS = (1, 2, 5, 10, 20, 50, 100, 200)
_MOST_STEPS = 4


class Bar(NamedTuple):
    """A mean, drawn from the middle, and the two ends of its interval."""

    x: str
    width: str
    low: str
    high: str


class Curve(NamedTuple):
    line: str
    band: str
    dots: list[tuple[str, str, Period]]
    #: Each gridline's value and height.
    rules: list[tuple[int, str]]


def draw_shares(shares: Sequence[Estimate]) -> list[Bar]:
    scale = _REACH / (max(abs(each.mean) + (each.error or 0) for each in shares) or 1)

    def draw(share: Estimate) -> Bar:
        end, error = share.mean * scale, (share.error or 0) * scale
        lengths = (50 + min(end, 0), abs(end), 50 + end - error, 50 + end + error)
        return Bar(*(f"{length:.1f}" for length in lengths))

    return [draw(share) for share in shares]


def draw_trends(trends: Sequence[Trend | None]) -> list[Curve | None]:
    """Draw the trends to one scale, so that the eye can compare them."""
    costs = [period.cost for trend in trends if trend for period in trend.periods]
    highest = max([1.0, *(cost.mean + (cost.error or 0) for cost in costs)])
    step = next((step for step in _STEPS if highest <= step * _MOST_STEPS), _STEPS[-1])
    levels = range(0, step * math.ceil(highest / step) + 1, step)
    return [_draw_curve(trend.periods, levels) if trend and trend.periods else None for trend in trends]


def _draw_curve(periods: Sequence[Period], levels: range) -> Curve:
    def height(cost: float) -> str:
        return f"{100 - 100 * max(cost, 0) / levels[-1]:.1f}"

    across = [f"{100 * place / (len(periods) - 1):.1f}" for place in range(len(periods))]
    placed = list(zip(across, periods, strict=True))

    def trace(side: int) -> list[str]:
        return [f"{x},{height(each.cost.mean + side * (each.cost.error or 0))}" for x, each in placed]

    return Curve(
        line=" ".join(trace(0)),
        band=" ".join([*trace(1), *reversed(trace(-1))]),
        dots=[(x, height(each.cost.mean), each) for x, each in placed],
        rules=[(level, height(level)) for level in levels],
    )
