"""Fit the expert's guess at the tricks to the solver: `python -m tests.benchmarks.fit_tricks`.

Prints BASE and WEIGHTS for games/bots/expert/outlook.py, by least squares on deals without a capet.
"""

from statistics import correlation

from games import engine
from games.bots.expert.outlook import describe_suit
from games.solver import Position, Solver, position_of
from games.solver.bits import split_suits
from tests.benchmarks.bench_solver import before_first_lead

# Apart from the arena's packs.
SEEDS = [f"fit {number}" for number in range(500)]
CAPET_FROM = 40


def observe(rules, seed):
    elder, younger = position_of(before_first_lead(rules, seed))[:2]
    suits = zip(split_suits(elder), split_suits(younger), strict=True)
    numbers = [describe_suit(ours, theirs) + describe_suit(theirs, ours) for ours, theirs in suits]
    return [1, *map(sum, zip(*numbers, strict=True))], Solver(rules).solve(Position(elder, younger))


def fit(rows, targets, ridge=1.0):
    """Coordinate descent on the normal equations. The ridge is there because some numbers add up to others."""
    size = range(len(rows[0]))
    gram = [[sum(row[i] * row[j] for row in rows) + ridge * (i == j) for j in size] for i in size]
    moments = [sum(row[i] * target for row, target in zip(rows, targets, strict=True)) for i in size]
    weights = [0.0 for _ in size]
    for _ in range(20_000):
        for i in size:
            weights[i] += (moments[i] - sum(gram[i][j] * weights[j] for j in size)) / gram[i][i]
    return weights


def main():
    seen = [observe(engine.make_rules(name), seed) for name in ("classic", "rubicon") for seed in SEEDS]
    rows, targets = zip(*(each for each in seen if abs(each[1]) < CAPET_FROM), strict=True)
    weights = fit(rows, targets)
    guesses = [sum(weight * number for weight, number in zip(weights, row, strict=True)) for row in rows]
    print(f"BASE = {weights[0]:.2f}\nWEIGHTS = {tuple(round(weight, 2) for weight in weights[1:])}")
    print(f"# {len(rows)} deals, correlation {correlation(guesses, targets):.2f}")


if __name__ == "__main__":
    main()
