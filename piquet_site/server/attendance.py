"""This process's open streams and sockets: how many there are, and whose. It shares the latter as `presence`."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress

from django.db import Error

from piquet_site.core import ids, live, presence

from .hub import Hub
from .threads import Threads

_RENEW_SECONDS = presence.LIFETIME.total_seconds() / 3
#: How often to look for rows that have expired.
_LOOK_SECONDS = 2
#: Arrivals within this time are written together.
_GATHER_SECONDS = 0.25
#: No real topic is longer, so a longer one is not stored.
_LONGEST_TOPIC = 64


class Attendance:
    def __init__(self, hub: Hub, threads: Threads, *, limit: int) -> None:
        self._hub, self._threads, self._limit = hub, threads, limit
        self._source = ids.new_id()
        self._open = 0
        self._here: Counter[tuple[str, str]] = Counter()
        self._elsewhere: dict[str, set[str]] = {}
        self._published: set[tuple[str, str]] = set()
        self._published_at = 0.0
        self._changed = asyncio.Event()
        #: Called with a topic whose players may have changed.
        self.on_change: Callable[[str], object] = lambda topic: None

    @property
    def is_full(self) -> bool:
        return self._open >= self._limit

    def is_present(self, topic: str, player_id: str) -> bool:
        return (topic, player_id) in self._here or player_id in self._elsewhere.get(topic, ())

    @contextmanager
    def counting(self) -> Iterator[None]:
        """Count a connection towards the limit."""
        self._open += 1
        try:
            yield
        finally:
            self._open -= 1

    @contextmanager
    def attending(self, topics: Collection[str], player_id: str | None) -> Iterator[None]:
        places = [(topic, player_id) for topic in topics if player_id and len(topic) <= _LONGEST_TOPIC]
        self._count(places, +1)
        try:
            yield
        finally:
            self._count(places, -1)

    def _count(self, places: list[tuple[str, str]], step: int) -> None:
        for place in places:
            was_here = place in self._here
            self._here[place] += step
            if not self._here[place]:
                del self._here[place]
            if was_here != (place in self._here):  # A second stream, as in a renewal, changes nothing.
                self._changed.set()
                self.on_change(place[0])

    async def share(self) -> None:
        """Tell other processes who is here, and learn who is with them, until cancelled."""
        with self._hub.following([presence.TOPIC], lambda change: self._changed.set(), but=self._source):
            while True:
                with suppress(Error):  # The heartbeat reports an outage.
                    await self._exchange()
                with suppress(TimeoutError):
                    async with asyncio.timeout(_LOOK_SECONDS):
                        await self._changed.wait()
                await asyncio.sleep(_GATHER_SECONDS)
                self._changed.clear()

    async def withdraw(self) -> None:
        if self._published:
            with suppress(Error):
                await self._threads.run(self._publish, set())

    async def _exchange(self) -> None:
        before, now = self._elsewhere, await self._threads.run(lambda: presence.read_all(but=self._source))
        self._elsewhere = now
        for topic in before.keys() | now.keys():
            if before.get(topic) != now.get(topic):
                self.on_change(topic)
        here = set(self._here)
        if here != self._published or (here and time.monotonic() - self._published_at > _RENEW_SECONDS):
            await self._threads.run(self._publish, here)

    def _publish(self, here: set[tuple[str, str]]) -> None:
        players: dict[str, list[str]] = {}
        for topic, player_id in here:
            players.setdefault(topic, []).append(player_id)
        with live.authored_by(self._source):
            presence.publish(self._source, players)
        self._published, self._published_at = here, time.monotonic()
