"""Pass announcements, from this process or from any other, to the streams and tables that follow them."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.db import connection

from piquet_site.core import live

logger = logging.getLogger(__name__)


class Announcement(NamedTuple):
    #: None if anything may have changed.
    topic: str | None
    #: See `live.author`.
    author: str = ""


#: Called on the event loop.
Callback = Callable[[Announcement], object]


class Hub:
    def __init__(self) -> None:
        #: Each follower, with the author whose changes it need not hear.
        self._by_topic: defaultdict[str, dict[Callback, str | None]] = defaultdict(dict)

    @contextmanager
    def following(
        self, topics: Collection[str], callback: Callback, *, but: str | None = None
    ) -> Iterator[None]:
        for topic in topics:
            self._by_topic[topic][callback] = but
        try:
            yield
        finally:
            for topic in topics:
                del self._by_topic[topic][callback]
                if not self._by_topic[topic]:
                    del self._by_topic[topic]

    async def listen(self) -> None:
        """Pass announcements on, until cancelled."""
        if connection.vendor == "postgresql":
            return await self._listen_to_postgresql()
        loop = asyncio.get_running_loop()

        def hear(topic: str) -> None:
            if self._is_followed(topic, live.author.get()):
                loop.call_soon_threadsafe(self._wake, live.author.get(), topic)

        live.listeners.append(hear)
        try:
            await asyncio.Future()
        finally:
            live.listeners.remove(hear)
        return None

    async def _listen_to_postgresql(self) -> None:
        import psycopg  # It needs libpq, which a laptop may lack.

        # A thread, because psycopg's asynchronous connections do not work on Windows' default event loop.
        loop, stopped = asyncio.get_running_loop(), asyncio.Event()

        def relay() -> None:
            with psycopg.connect(**connection.get_connection_params(), autocommit=True) as database:
                database.execute(f"LISTEN {live.CHANNEL}")
                loop.call_soon_threadsafe(self.wake_all)  # Anything may have been missed meanwhile.
                while not stopped.is_set():
                    for notice in database.notifies(timeout=1):
                        author, *topics = notice.payload.split(" ")
                        if any(self._is_followed(topic, author) for topic in topics):
                            loop.call_soon_threadsafe(self._wake, author, *topics)

        try:
            while True:
                try:
                    await asyncio.to_thread(relay)
                except psycopg.OperationalError as error:
                    logger.warning("Live updates lost the database and will reconnect: %s", error)
                    await asyncio.sleep(1)
        finally:
            stopped.set()

    def _is_followed(self, topic: str, author: str) -> bool:
        """Say, on any thread, whether to wake the event loop. The followers are copied, since it may change them."""
        return any(but != author for but in list(self._by_topic.get(topic, {}).values()))

    def _wake(self, author: str, *topics: str) -> None:
        for topic in topics:
            for callback, but in self._by_topic.get(topic, {}).items():
                if but != author:
                    callback(Announcement(topic, author))

    def wake_all(self) -> None:
        for callback in {each for followers in self._by_topic.values() for each in followers}:
            callback(Announcement(None))
