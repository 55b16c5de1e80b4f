"""Our log against the `eventsourcing` package on one PostgreSQL, with events of the same size.

An append is what a move needs: get the stream's present state, add one event, commit. Both sides keep their
caches of folded streams. A load is a whole stream as typed events.
"""

import sys
import time
from statistics import median
from urllib.parse import urlsplit

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from .harness import report, scratch_club

STREAMS, EVENTS, LOADS = 10, 200, 10
MOVE = {"kind": "play", "card": "AS", "cards": [], "count": None, "part": None}


class Tally(Aggregate):
    def __init__(self):
        self.moves = 0

    @event("Moved")
    def move(self, seat, number, move, time_left_ms):
        self.moves += 1


class Theirs:
    def __init__(self, url):
        place = urlsplit(url)
        self.app = Application(
            env={
                "PERSISTENCE_MODULE": "eventsourcing.postgres",
                "POSTGRES_DBNAME": place.path[1:],
                "POSTGRES_HOST": place.hostname,
                "POSTGRES_PORT": str(place.port),
                "POSTGRES_USER": place.username,
                "POSTGRES_PASSWORD": "none",
                "AGGREGATE_CACHE_MAXSIZE": "500",
            }
        )

    def begin(self):
        self.app.save(tally := Tally())
        return tally.id

    def append(self, stream, number):
        tally = self.app.repository.get(stream)
        tally.move(0, number, MOVE, 300_000)
        self.app.save(tally)

    def load(self, stream):
        return list(self.app.events.get(stream))


class Ours:
    def __init__(self):
        from games.domain.events import Moved
        from games.domain.moves import Move
        from games.eventlog import store
        from games.eventlog.streams import StreamType
        from piquet_site.core.ids import new_id

        self.store, self.new_id = store, new_id
        self.kind = StreamType("tally", lambda recorded: 1, lambda moves, recorded: moves + 1)
        store.register(self.kind, projections=[])
        self.moved = lambda number: Moved(0, number, Move("play", card="AS"), 300_000)

    def begin(self):
        self.append(stream := self.new_id(), 0)
        return stream

    def append(self, stream, number):
        with self.store.write(self.kind, stream) as writer:
            writer.append(self.moved(number))

    def load(self, stream):
        return self.store.history(self.kind, stream)


def timed(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def main():
    with scratch_club(postgresql=True) as (_home, variables):
        logs = ours, theirs = Ours(), Theirs(variables["DATABASE_URL"])
        appends, loads = {log: [] for log in logs}, {log: [] for log in logs}
        for _ in range(STREAMS):
            streams = {log: log.begin() for log in logs}
            for number in range(1, EVENTS):
                for log in logs:
                    appends[log].append(timed(log.append, streams[log], number))
            for log in logs * LOADS:
                loads[log].append(timed(log.load, streams[log]))
            assert [len(log.load(streams[log])) for log in logs] == [EVENTS, EVENTS]
        theirs.app.close()

    def compare(what, times, target):
        mine, other = median(times[ours]), median(times[theirs])
        figure = f"{other / mine:.2f}× as fast, {mine * 1e3:.2f} ms against {other * 1e3:.2f} ms"
        return report(what, figure, met=other >= target * mine, target=f"{target}×")

    return all([compare("Append", appends, 1.3), compare(f"Load {EVENTS} events", loads, 1.5)])


if __name__ == "__main__":
    sys.exit(not main())
