"""Time the standings page of a Swiss of 1,000 players after five rounds, in processor time.

python -m tests.benchmarks.bench_standings
"""

import random
import sys
import time

from .harness import report, scratch_club

PLAYERS, ROUNDS = 1000, 5


def made_up_results():
    chance, names = random.Random(1), [f"P{number}" for number in range(PLAYERS)]
    yield "round,first,second,first_score,second_score"
    for number in range(1, ROUNDS + 1):
        chance.shuffle(names)
        for first, second in zip(names[::2], names[1::2], strict=True):
            yield f"{number},{first},{second},{chance.randrange(130)},{chance.randrange(130)}"


def main():
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    from tournaments.desk.imports.actions import ImportResults
    from tournaments.desk.imports.uploads import Upload
    from tournaments.files.imports import run_steps
    from tournaments.models import Tournament
    from tournaments.services.results import enter_result

    def view():
        started = time.process_time()
        with CaptureQueriesContext(connection) as queries:
            assert Client(headers={"Host": "localhost"}).get("/tournaments/large/").status_code == 200
        return time.process_time() - started, len(queries)

    upload = Upload("large.csv", "\n".join(made_up_results()))
    ImportResults(data={"unrated": True}, context={"upload": upload}).run("benchmark", None)
    run_steps()
    view()  # Loads the templates.
    enter_result(Tournament.objects.get().id, 1, 1, (200, 0), by=None, reason="Corrected")
    (first, queries), later = view(), min(view()[0] for _ in range(5))
    return [
        report("First view after a result", f"{first:.2f} s", met=first < 1, target="1 s"),
        report("Later views", f"{later:.2f} s", met=later < 0.2, target="0.2 s"),
        report("Queries for a visitor", queries, met=queries <= 10, target="10"),
    ]


if __name__ == "__main__":
    with scratch_club():
        sys.exit(not all(main()))
