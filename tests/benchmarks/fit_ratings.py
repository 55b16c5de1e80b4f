"""Fit each rule set's rating parameters on simulated games, in under a minute of CPU.

    python -m tests.benchmarks.fit_ratings

The field is the club computer, each copy with its own rate of careless moves. Regressing the margin on the
difference in those rates and on who dealt first leaves the luck, whose standard deviation is the spread.
Programs neither learn nor forget, so drift is not fitted here.
"""

import random
import statistics
from datetime import UTC, datetime
from functools import partial

from accounts.ratings.fitting import Played, losses
from accounts.ratings.model import Parameters, Score
from games import engine
from games.bots import BOTS
from games.bots.selfplay import play_game

GAMES = {"classic": 1500, "rubicon": 280, "au-cent": 500}
#: For any other rule set.
USUAL_GAMES = 1000
CARELESSNESS = [0.08 * step for step in range(10)]
DAY = datetime(2026, 1, 1, tzinfo=UTC)


def choose_move(rate, view, rng):
    return BOTS["random" if rng.random() < rate else "club"](view, rng)


def simulate(rules, count):
    """Each pairing plays twice, dealing first in turn, so that skill and the deal are not confounded."""
    rng = random.Random(rules.name)
    for pairing in range(count // 2):
        rates = rng.sample(CARELESSNESS, 2)
        bots = tuple(partial(choose_move, rate) for rate in rates)
        for dealer in engine.SEATS:
            state = play_game(rules, bots, f"{pairing} {dealer}", dealer).state
            yield rates, 1 - 2 * dealer, state.totals[0] - state.totals[1], state.number


def fit(name):
    rates, dealt, margins, deals = zip(
        *simulate(engine.RULE_SETS[name], GAMES.get(name, USUAL_GAMES)), strict=True
    )
    heaviest = statistics.quantiles(map(abs, margins), n=10)[-1]
    margins = [max(-heaviest, min(heaviest, margin)) for margin in margins]
    gaps = [second - first for first, second in rates]
    skill = statistics.linear_regression(gaps, margins, proportional=True).slope
    deal = statistics.linear_regression(dealt, margins, proportional=True).slope
    spread = statistics.stdev(m - skill * g - deal * d for m, g, d in zip(margins, gaps, dealt, strict=True))
    prior = statistics.pvariance(CARELESSNESS) * (skill / spread) ** 2
    parameters = Parameters(spread, deal / spread, prior, 0, heaviest)
    games = [
        Played(*map(str, pair), DAY, Score(margin, first))
        for pair, margin, first in zip(rates, margins, dealt, strict=True)
    ]
    print(
        f"{name}: spread {spread:.0f}, dealing {deal / spread:+.2f} ± {len(games) ** -0.5:.2f}, prior {prior:.2f}, "
        f"heaviest {heaviest:.0f}, deals a game {statistics.fmean(deals):.1f}; "
        f"log-loss {statistics.fmean(losses(parameters, games)):.3f} on these {len(games)} games"
    )


if __name__ == "__main__":
    for rule_set in engine.RULE_SETS:
        fit(rule_set)
