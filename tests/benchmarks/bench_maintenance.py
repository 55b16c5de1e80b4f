"""`verify` and `rebuild` at 100,000 and at 1,000,000 events: time should be linear and memory flat."""

import os
import subprocess
import sys

from .harness import report, scratch_club

SIZES = (100_000, 1_000_000)


def grow_log(template, size):
    """Add copies of one finished game, each chained as a stream of its own, with no projections."""
    from django.db import transaction

    from games.eventlog.chain import GENESIS, digest
    from games.eventlog.rows import insert
    from games.models import StoredEvent
    from piquet_base.ids import new_id

    with transaction.atomic():
        for _ in range((size - StoredEvent.objects.count()) // len(template)):
            stream, previous, rows = f"game:{new_id()}", GENESIS, []
            for link in template:
                previous = digest(link := link._replace(stream=stream), previous)
                rows.append(link._replace(hash=previous))
            insert(rows)


def run(command):
    """Processor seconds, and the most memory held in MB."""
    process = subprocess.Popen([sys.executable, "-m", "piquet_site", command], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def main():
    with scratch_club():
        from games.eventlog import store
        from tests.support.games import play_on

        from .scripts import seat_tables

        template = store.links(f"game:{play_on(seat_tables(1)[0].game_id).id}")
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
