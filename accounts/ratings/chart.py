"""The geometry of a rating's chart, in per cent of its width and height."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Chart:
    line: str
    band: str
    #: Each rule's rating, and its height as text.
    rules: list[tuple[int, str]]


def draw_chart(points: Sequence[tuple[int, int]]) -> Chart:
    """Lay out two or more ratings with their deviations, evenly spaced."""
    low = min(rating - deviation for rating, deviation in points) - 15
    high = max(rating + deviation for rating, deviation in points) + 15
    step = next((step for step in (25, 50, 100, 200) if (high - low) / step <= 6), 500)

    def height(rating: int) -> str:
        return f"{100 * (high - rating) / (high - low):.1f}"

    def trace(ratings: Iterable[int]) -> list[str]:
        return [f"{100 * n / (len(points) - 1):.1f},{height(rating)}" for n, rating in enumerate(ratings)]

    top, bottom = (trace(rating + side * deviation for rating, deviation in points) for side in (1, -1))
    # A rule at the very edge would have its label cut off.
    rules = range((low + 10) // step * step + step, high - 10, step)
    return Chart(
        line=" ".join(trace(rating for rating, _ in points)),
        band=" ".join(top + bottom[::-1]),
        rules=[(rating, height(rating)) for rating in rules],
    )
