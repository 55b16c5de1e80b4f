"""`verify` and `rebuild` at 100,000 and at 1,000,000 events: time should be linear and memory flat."""

import subprocess
import sys
import time

import psutil

from .harness import report, scratch_club

SIZES = (100_000, 1_000_000)


def grow_log(template, size):
    """Add copies of one finished game, each chained as a stream of its own, with no projections."""
    from django.db import transaction

    from games.eventlog.chain import GENESIS, hash_row
    from games.eventlog.rows import insert
    from games.models import StoredEvent
    from piquet_site.core.ids import new_id

    with transaction.atomic():
        for _ in range((size - StoredEvent.objects.count()) // len(template)):
            stream, previous, rows = f"game:{new_id()}", GENESIS, []
            for link in template:
                previous = hash_row(link := link._replace(stream=stream), previous)
                rows.append(link._replace(hash=previous))
            insert(rows)


def run(command):
    """Processor seconds, and the most memory held in MB."""
    process = psutil.Popen([sys.executable, "-m", "piquet_site", command], stdout=subprocess.DEVNULL)
    seconds = most = 0
    # Sampled, because the system's own peak would start from this process's size.
    while process.status() != psutil.STATUS_ZOMBIE:
        seconds, most = sum(process.cpu_times()[:2]), max(most, process.memory_info().rss)
        time.sleep(0.05)
    assert process.wait() == 0
    return seconds, most / 1e6


def main():
    with scratch_club():
        from games.eventlog import store
        from tests.support.games import play_on

        from .scripts import seat_tables

        template = store.read_rows(f"game:{play_on(seat_tables(1)[0].game_id).id}")
        figures = {command: [run(command)] for command in ("rebuild", "verify")}  # What starting up costs.
        for size in SIZES:
            grow_log(template, size)
            for command, runs in figures.items():
                runs.append(run(command))
    met = []
    for command, ((start, _), (small, least), (large, most)) in figures.items():
        growth = (large - start) / (small - start)
        figure = f"{small:.1f} s and {large:.1f} s, or {growth:.1f}× beyond start-up"
        met.append(report(f"{command}, time", figure, met=growth < 12, target="about 10×"))
        figure = f"{least:.0f} MB and {most:.0f} MB"
        met.append(report(f"{command}, memory", figure, met=most < 1.2 * least, target="flat"))
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
