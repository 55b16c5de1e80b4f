"""The solver's time for twelve tricks: `python -m tests.benchmarks.bench_solver`.

The hands are those that `club` keeps. Each deal gets a new solver, and the time is this process's CPU time.
"""

import sys
import time
from statistics import mean, median, quantiles

from games import engine
from games.bots import BOTS
from games.bots.selfplay import play_deal
from games.solver import Solver, position_of

from .harness import report

DEALS, LIMIT_MS = 200, 30


def before_first_lead(rules, seed):
    played = play_deal(rules, (BOTS["club"], BOTS["club"]), seed)
    state = engine.new_game(played.state.rules, 1)
    for action in played.actions:
        if isinstance(action, engine.Play):
            break
        state = engine.apply(state, action)
    return state


def main():
    met = []
    for name in ("classic", "rubicon"):
        rules, times, efforts = engine.make_rules(name), [], []
        for seed in range(DEALS):
            position, solver = position_of(before_first_lead(rules, seed)), Solver(rules)
            start = time.process_time()
            solver.solve(position)
            times.append(1000 * (time.process_time() - start))
            efforts.append(solver.effort)
        figure = (
            f"mean {mean(times):.1f} ms, median {median(times):.1f} ms, "
            f"nine in ten within {quantiles(times, n=10)[-1]:.1f} ms, {mean(efforts):.0f} positions a deal"
        )
        met.append(report(name, figure, met=mean(times) <= LIMIT_MS, target=f"a mean of {LIMIT_MS} ms"))
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
