"""The solver's time for twelve tricks: `python -m tests.benchmarks.bench_solver`.

The hands are those that `club` keeps. Each deal gets a new solver, and the time is this process's CPU time.
"""

import time
from statistics import mean, median, quantiles

from games import engine
from games.bots import BOTS
from games.bots.selfplay import play_deal
from games.solver import Solver, position_of

DEALS = 200


def before_first_lead(rules, seed):
    played = play_deal(rules, (BOTS["club"], BOTS["club"]), seed)
    state = engine.new_game(played.state.rules, 1)
    for action in played.actions:
        if isinstance(action, engine.Play):
            break
        state = engine.apply(state, action)
    return state


def main(deals=DEALS):
    for name in ("classic", "rubicon"):
        rules, times, efforts = engine.make_rules(name), [], []
        for seed in range(deals):
            position, solver = position_of(before_first_lead(rules, seed)), Solver(rules)
            start = time.process_time()
            solver.solve(position)
            times.append(1000 * (time.process_time() - start))
            efforts.append(solver.effort)
        print(
            f"{name}: mean {mean(times):.1f} ms, median {median(times):.1f} ms, "
            f"nine in ten within {quantiles(times, n=10)[-1]:.1f} ms, {mean(efforts):.0f} positions a deal"
        )


if __name__ == "__main__":
    main()
