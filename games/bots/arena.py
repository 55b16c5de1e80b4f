"""Two computer players compared on the same cards."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist, fmean, median, stdev
from typing import NamedTuple

from games.engine import Rules

from . import Bot
from .selfplay import play_deal


class Pack(NamedTuple):
    """Elder's and younger's points, when the first player was elder and when the second was."""

    first_as_elder: tuple[int, int]
    second_as_elder: tuple[int, int]

    @property
    def lead(self) -> float:
        """The first player's, for each of the two deals."""
        (elder, younger), (their_elder, their_younger) = self
        return (elder - younger - their_elder + their_younger) / 2


class Verdict(NamedTuple):
    points_per_deal: float
    ci95: tuple[float, float]
    median_elder: float
    median_younger: float


def play_pack(rules: Rules, first: Bot, second: Bot, seed: str) -> Pack:
    one = play_deal(rules, (first, second), seed).state.totals
    # With the same cards and the same seed, a player against itself would only repeat the deal.
    other = one if first is second else play_deal(rules, (second, first), seed).state.totals
    return Pack(one, other)


def judge(packs: Sequence[Pack]) -> Verdict:
    """The first player's lead over two or more packs."""
    leads = [pack.lead for pack in packs]
    mean, error = fmean(leads), NormalDist().inv_cdf(0.975) * stdev(leads) / sqrt(len(leads))
    elder, younger = zip(*(deal for pack in packs for deal in pack), strict=True)
    return Verdict(mean, (mean - error, mean + error), median(elder), median(younger))
