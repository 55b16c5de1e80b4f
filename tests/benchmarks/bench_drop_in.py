"""An hour's drop-in: how long a free player waits to be paired, and whether that grows as matches pile up.

python -m tests.benchmarks.bench_drop_in [--players 200] [--matches 1200]

Everybody plays all the time, and a game takes five minutes. Each result is entered by the desk's service, which
pairs those whom it frees in the same write.
"""

import argparse
import random
import statistics
import sys
import time

from .harness import percentile, report, scratch_club, wants_postgresql


def play(players, matches):
    """The seconds from entering each result to the commit of the pairings that follow, and the most left waiting."""
    from tests.support.tournaments import new_tournament, tournament_of
    from tournaments.domain.drop_in import list_free
    from tournaments.services import drop_in, results
    from tournaments.services.simulation import made_up_totals

    key, chance = new_tournament(players, format="drop-in", pace="interval"), random.Random(1)
    drop_in.pair_now(key, by=None)
    waits, costs, left = [], [], 0
    for _ in range(matches):
        t = tournament_of(key)
        left = max(left, len(list_free(t)))
        match = chance.choice(t.unfinished[: players // 8 + 1])
        started, used = time.perf_counter(), time.process_time()
        results.enter_result(key, *match.key, made_up_totals(t.plan.terms, chance), by=None)
        waits.append(time.perf_counter() - started)
        costs.append(time.process_time() - used)
    return waits, costs, left


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=200)
    parser.add_argument("--matches", type=int, default=1200)
    parser.add_argument("--postgresql", action="store_true")
    options = parser.parse_args()
    with scratch_club(postgresql=wants_postgresql()):
        waits, costs, left = play(options.players, options.matches)
    tenth = len(costs) // 10
    early, late = statistics.median(costs[:tenth]), statistics.median(costs[-tenth:])
    met = [
        report(
            "From a result to the next pairing",
            f"median {statistics.median(waits) * 1e3:.0f} ms, p99 {percentile(waits, 0.99) * 1e3:.0f} ms,"
            f" worst {max(waits) * 1e3:.0f} ms",
            met=max(waits) < 1,
            target="within a second",
        ),
        report("Most players left free", left, met=left <= 2, target="only two who have just met"),
        report(
            "A write in the first and the last tenth",
            f"{early * 1e3:.0f} and {late * 1e3:.0f} ms, {late / early:.2f}×",
            met=late / early <= 1.3,
            target="at most 1.3×",
        ),
    ]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
