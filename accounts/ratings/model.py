"""A Kalman filter on the margin of each game or, where only the winner is known, on the margin's sign.

Strength is measured in spreads: one spread is the standard deviation of the margin between equal players.
"""

import math
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

CENTRE = 1500
#: Rating points to a spread, at which a difference gives the same chances as it does in Elo's system.
SCALE = 296
#: A surprise counts for at most so many standard deviations.
CLIP = 2.5
# Beyond so many standard deviations, the normal distribution's tail underflows.
_FARTHEST = 30
_PRACTICE_HALVES = 10
_YEAR = 365.25 * 24 * 3600


@dataclass(frozen=True)
class Parameters:
    #: In points.
    spread: float
    #: What dealing first is worth, in spreads. It is negative where elder has the better of it.
    dealing: float
    #: A newcomer's variance, which no amount of idleness exceeds.
    prior: float
    #: The variance gained in a year. Chosen, not fitted: a year away adds about 40 points of deviation.
    drift: float = 0.02
    #: The greatest margin that counts, in points. A game given up counts as this, so giving up never pays.
    heaviest: float = math.inf
    #: What a newcomer learns from playing one game, in spreads. It has halved by the tenth game after it.
    practice: float = 0.0


class Belief(NamedTuple):
    """What is known of a player's strength, as of their last game."""

    mean: float
    variance: float
    games: int = 0
    at: datetime | None = None

    @property
    def rating(self) -> int:
        return round(CENTRE + SCALE * self.mean)

    @property
    def deviation(self) -> int:
        return round(SCALE * math.sqrt(self.variance))


class Score(NamedTuple):
    """How a game came out for the first player."""

    #: In points. Infinite for a game that was given up, or lost on time or by a ruling.
    margin: float
    #: 1 if the first player dealt first, -1 if the second did, 0 if nobody knows.
    dealt: int = 0
    #: The game's length, as a multiple of the usual.
    length: float = 1.0
    #: False if only the sign of `margin` is known.
    has_margin: bool = True


def newcomer(parameters: Parameters, rating: int | None = None) -> Belief:
    return Belief(0.0 if rating is None else (rating - CENTRE) / SCALE, parameters.prior)


def aged(parameters: Parameters, belief: Belief, at: datetime) -> Belief:
    """Widen the variance for the time since the player's last game."""
    if belief.at is None or at <= belief.at:
        return belief
    grown = belief.variance + parameters.drift * (at - belief.at).total_seconds() / _YEAR
    return Belief(belief.mean, min(grown, parameters.prior), belief.games, at)


def chance(parameters: Parameters, first: Belief, second: Belief, dealt: int = 0) -> float:
    """The probability that the first player wins."""
    lead = first.mean - second.mean + dealt * parameters.dealing
    return _below(lead / math.sqrt(1 + first.variance + second.variance))


def learn(
    parameters: Parameters, first: Belief, second: Belief, score: Score, at: datetime
) -> tuple[Belief, Belief]:
    """Update both beliefs after a game. A win never lowers a rating."""
    margin = _within(score.margin / math.sqrt(score.length), parameters.heaviest) / parameters.spread
    total = 1 + first.variance + second.variance
    expected = first.mean - second.mean + score.dealt * parameters.dealing
    surprise, told = margin - expected, 1.0
    if margin and not score.has_margin:  # A draw's margin is known.
        sign = math.copysign(1, margin)
        shift, told = _given_a_win(sign * expected / math.sqrt(total))
        surprise = sign * shift * math.sqrt(total)
    surprise = _within(surprise, CLIP * math.sqrt(total))

    def moved(belief: Belief, surprise: float, won: bool) -> Belief:
        gain = belief.variance / total
        change = 0.0 if won and surprise < 0 else gain * surprise
        change += parameters.practice / (1 + belief.games / _PRACTICE_HALVES)
        return Belief(belief.mean + change, belief.variance * (1 - gain * told), belief.games + 1, at)

    return moved(first, surprise, margin > 0), moved(second, -surprise, margin < 0)


def _given_a_win(lead: float) -> tuple[float, float]:
    """Find how far the winner's margin is likely to have beaten `lead`, both in standard deviations.

    Also gives the share of the margin's variance that the win explains. These are a truncated normal's moments.
    """
    lead = _within(lead, _FARTHEST)
    shift = math.exp(-(lead**2) / 2) / math.sqrt(2 * math.pi) / _below(lead)
    return shift, shift * (shift + lead)


def _below(deviations: float) -> float:
    return 0.5 * math.erfc(-deviations / math.sqrt(2))


def _within(value: float, limit: float) -> float:
    return max(-limit, min(limit, value))
