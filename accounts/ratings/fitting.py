"""How well parameters predict, and a search for those that predict best."""

import math
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from .model import Belief, Parameters, Score, aged, chance, learn, newcomer

# Bounds keep a handful of games from fitting a model that is certain of everything.
_BOUNDS = {
    "spread": (1.0, 1e6),
    "dealing": (-1.0, 1.0),
    "prior": (0.01, 4.0),
    "drift": (0.001, 2.0),
    "practice": (0.0, 0.1),
}
#: These may be zero, so they move by so much a step. The others move by a factor.
_ADDED = {"dealing": 0.1, "practice": 0.01}
_STEPS = (0.8, 0.4, 0.2, 0.1, 0.05)
_SUREST = 1e-9


class Played(NamedTuple):
    first: str
    second: str
    at: datetime
    score: Score


def losses(parameters: Parameters, games: Sequence[Played]) -> Iterator[float]:
    """The log-loss of each game, predicted before it is learnt. A draw is half a win."""
    beliefs: dict[str, Belief] = {}
    unknown = newcomer(parameters)
    for one, other, at, score in games:
        first = aged(parameters, beliefs.get(one, unknown), at)
        second = aged(parameters, beliefs.get(other, unknown), at)
        win = min(max(chance(parameters, first, second, score.dealt), _SUREST), 1 - _SUREST)
        won = 0.5 if score.margin == 0 else float(score.margin > 0)
        yield -won * math.log(win) - (1 - won) * math.log(1 - win)
        beliefs[one], beliefs[other] = learn(parameters, first, second, score, at)


def fit(games: Sequence[Played]) -> Parameters:
    """Change one parameter at a time, in shrinking steps, while the log-loss falls."""
    squares = [game.score.margin**2 for game in games if game.score.has_margin]
    spread = max(math.sqrt(statistics.fmean(squares or [1.0])), 1.0)
    best = Parameters(spread=spread, dealing=0.0, prior=0.3, drift=0.03)
    least = sum(losses(best, games))
    for step in _STEPS:
        for name in _BOUNDS:
            for signed in (step, -step):
                while (loss := sum(losses(tried := _nudged(best, name, signed), games))) < least:
                    best, least = tried, loss
    return best


def _nudged(parameters: Parameters, name: str, step: float) -> Parameters:
    value, (low, high) = getattr(parameters, name), _BOUNDS[name]
    moved = value + step * _ADDED[name] if name in _ADDED else value * math.exp(step)
    return replace(parameters, **{name: min(max(moved, low), high)})
