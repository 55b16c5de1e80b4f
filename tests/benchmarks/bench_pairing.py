"""Time the pairing of one mid-event Swiss round against py4swiss, on the same results.

    python -m pip install py4swiss==0.3.1
    python -m tests.benchmarks.bench_pairing [--players 1000] [--round 5]

Exits with status 1 unless we take under a fiftieth of py4swiss's time.
"""

import argparse
import random
import sys
import tempfile
import time
from pathlib import Path

from py4swiss.engines import DutchEngine
from py4swiss.trf import TrfParser

from tournaments.pairing import pair_swiss

ROUNDS = 9
TARGET = 50


def rank(points):
    return sorted(points.items(), key=lambda item: -item[1])


def play(players, rounds):
    """Rounds with random winners: the points, the pairings, and each player's rounds as TRF cells."""
    rng = random.Random(0)
    points = {str(number): 0 for number in range(1, players + 1)}
    cells = dict.fromkeys(points, "")
    history = []
    for number in range(1, rounds + 1):
        pairing = pair_swiss(rank(points), history, rounds_after=ROUNDS - number)
        history.append(pairing)
        for pair in pairing.pairs:
            winner = rng.choice(pair)
            points[winner] += 100
            for player, opponent, colour in zip(pair, reversed(pair), "wb", strict=True):
                cells[player] += f"  {opponent:>4} {colour} {int(player == winner)}"
        for player in pairing.byes:
            points[player] += 100
            cells[player] += "  0000 - U"
    return points, history, cells


def parse_as_trf(points, cells):
    lines = ["012 Benchmark", f"XXR {ROUNDS}", "XXC white1"] + [
        f"001 {player:>4}      {'Player ' + player:<33} {2500 - int(player):>4}{'':28}"
        f"{points[player] / 100:>4.1f} {player:>4}{cells[player]}"
        for player in points
    ]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "event.trf")
        path.write_text("\n".join(lines) + "\n", encoding="utf-8")
        return TrfParser.parse(path)


def measure(work):
    """Processor time, so that other work on the machine does not count."""
    start = time.process_time()
    result = work()
    return result, time.process_time() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--players", type=int, default=1000)
    parser.add_argument("--round", type=int, default=5, choices=range(1, ROUNDS + 1))
    options = parser.parse_args()
    points, history, cells = play(options.players, options.round - 1)
    trf = parse_as_trf(points, cells)

    pairing, ours = measure(lambda: pair_swiss(rank(points), history, rounds_after=ROUNDS - options.round))
    tables, theirs = measure(lambda: DutchEngine.generate_pairings(trf))
    assert len(tables) == len(pairing.pairs) + len(pairing.byes)
    assert not pairing.faults

    print(f"Round {options.round} of {ROUNDS}, {options.players} players")
    print(f"Piquet    {ours:8.3f} s\npy4swiss  {theirs:8.3f} s")
    print(f"Ratio     1/{theirs / ours:.0f} (target: under 1/{TARGET})")
    return 0 if ours * TARGET < theirs else 1


if __name__ == "__main__":
    sys.exit(main())
