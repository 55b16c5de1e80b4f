"""Import results through the running site, and ten times as many, while two players go on moving.

The time runs from the upload until the ratings have followed. Add --server for the processes of docker/compose.yaml.
"""

import argparse
import random
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta

import httpx

from .harness import percentile, report, running_site

PLAYERS, ROUNDS = 40, 5
PAUSE = 0.1


def make_up_results(rows, club, *, one_event=False):
    """Evenings of 100 games, or one Swiss of 50 rounds. Each `club` has players of its own."""
    players, rounds = (max(2 * rows // 50, 4), 50) if one_event else (PLAYERS, ROUNDS)
    chance, names = random.Random(rows), [f"{club} {number}" for number in range(players)]
    lines = ["event,date,round,first,second,first_score,second_score"]
    for number in range(rows // (players // 2)):
        evening, day = number // rounds, date(2000, 1, 4) + timedelta(weeks=number // rounds)
        chance.shuffle(names)
        for first, second in zip(names[::2], names[1::2], strict=True):
            scores = f"{chance.randrange(2, 130)},{chance.randrange(2, 130)}"
            lines.append(f"{club} night {evening},{day},{number % rounds + 1},{first},{second},{scores}")
    return "\n".join(lines).encode()


def time_import(client, content):
    from accounts.ratings.services import OUTBOX

    started = time.monotonic()
    answer = client.post("/api/v1/organise/imports/results/", files={"file": ("results.csv", content)})
    assert answer.status_code == 201, answer.text
    found = answer.json()["started"]
    while found["status"] == "running" or OUTBOX.read():
        time.sleep(0.25)
        found = client.get(f"/api/v1/organise/imports/{found['id']}/").json()
    assert found["status"] == "done"
    return time.monotonic() - started


def keep_moving(url, tables, script, stop):
    """The time that each move took, until told to stop."""
    times = []
    with httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
        for table in tables:
            for seat, body in script:
                if stop.wait(PAUSE):
                    return times
                started = time.monotonic()
                answer = client.post(
                    f"/api/v1/games/{table.game_id}/moves/", json=body, headers=table.api[seat]
                )
                assert answer.status_code == 200, (answer.status_code, answer.text)
                times.append(time.monotonic() - started)
    raise AssertionError("The games ran out before the import did.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--server", action="store_true", help="Run the processes of docker/compose.yaml.")
    parser.add_argument("--rows", type=int, default=50_000, help="In the larger file.")
    parser.add_argument("--one-event", action="store_true", help="One long event in place of many evenings.")
    options = parser.parse_args()
    with running_site(server=options.server) as (url, list_processes):
        from accounts.models import User
        from accounts.tokens.services import issue_token

        from .scripts import seat_tables, write_script

        script, tables, stop = write_script(), seat_tables(40), threading.Event()
        token = issue_token(User.objects.create_user("organiser", role="owner"), "benchmark")
        client = httpx.Client(
            base_url=url, headers={"Authorization": f"Bearer {token}"}, trust_env=False, timeout=300
        )
        with client, ThreadPoolExecutor(1) as pool:
            time_import(client, make_up_results(100, "Warm"))
            moving = pool.submit(keep_moving, url, tables, script, stop)
            try:
                small = time_import(
                    client, make_up_results(options.rows // 10, "Small", one_event=options.one_event)
                )
                large = time_import(
                    client, make_up_results(options.rows, "Large", one_event=options.one_event)
                )
            finally:
                stop.set()
            moves = moving.result()
        memory = list_processes()[0].memory_info().rss >> 20
    print(
        f"{options.rows // 10:,} results: {small:.1f} s. {options.rows:,}: {large:.1f} s. The site holds {memory} MB."
    )
    print(
        f"{len(moves)} moves meanwhile: median {percentile(moves, 0.5):.3f} s, p99 {percentile(moves, 0.99):.3f} s."
    )
    return [
        report("Ten times the rows", f"{large / small:.1f}× the time", met=large <= 12 * small, target="12×"),
        report("The slowest move", f"{max(moves):.2f} s", met=max(moves) <= 1, target="1 s"),
    ]


if __name__ == "__main__":
    sys.exit(not all(main()))
