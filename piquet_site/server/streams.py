"""Server-sent events at /live/?topic=…, outside Django so that an open stream holds no thread or connection.

A stream says only "changed", and the page then fetches whatever its reader may see.
"""

import asyncio
import json
import logging
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from urllib.parse import parse_qs

from django.db import DatabaseError, connection

from piquet_site.core import live
from piquet_site.core.api.errors import error_body

from .protocol import Receive, Scope, Send

logger = logging.getLogger(__name__)

MOST_TOPICS = 20
#: How often an open stream checks that its reader may still follow.
RECHECK_SECONDS = 60
# Pages take a longer silence for a dead connection; it also keeps proxies from closing an idle one.
PING_SECONDS = 15
_HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
]


class Streams:
    def __init__(self, *, limit: int, may_follow: Callable[[Scope], Awaitable[bool]]) -> None:
        self._limit, self._may_follow = limit, may_follow
        self._by_topic: defaultdict[str, set[asyncio.Event]] = defaultdict(set)
        self._open: set[asyncio.Event] = set()
        self._closing = False

    async def serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        topics = set(parse_qs(scope["query_string"].decode("latin-1")).get("topic", []))
        if not 0 < len(topics) <= MOST_TOPICS:
            return await _refuse(send, 400, "invalid", f"Name from 1 to {MOST_TOPICS} topics.")
        try:
            if not await self._may_follow(scope):
                return await _refuse(
                    send, 401, "members-only", "This club is for members only. Send your token."
                )
        except DatabaseError:
            return await _refuse(send, 503, "unavailable", "The database is not answering.")
        if len(self._open) >= self._limit:
            return await _refuse(send, 503, "too-many-streams", "Too many streams are open.")
        changed = asyncio.Event()
        self._open.add(changed)
        for topic in topics:
            self._by_topic[topic].add(changed)
        try:
            return await self._pump(changed, scope, receive, send)
        finally:
            self._open.discard(changed)
            for topic in topics:
                self._by_topic[topic].discard(changed)
                if not self._by_topic[topic]:
                    del self._by_topic[topic]

    async def _pump(self, changed: asyncio.Event, scope: Scope, receive: Receive, send: Send) -> None:
        gone = asyncio.create_task(_until_disconnected(receive))
        gone.add_done_callback(lambda _: changed.set())
        await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
        # Always begin with "changed": it covers whatever happened before this connection was made.
        message = b"retry: 1000\ndata: changed\n\n"
        checked_at = time.monotonic()
        while not (gone.done() or self._closing):
            await send({"type": "http.response.body", "body": message, "more_body": True})
            # After sending, so that no move waits for it.
            if time.monotonic() - checked_at >= RECHECK_SECONDS:
                if not await self._may_go_on(scope):
                    break
                checked_at = time.monotonic()
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), PING_SECONDS)
            message = b"data: changed\n\n" if changed.is_set() else b"data: ping\n\n"
            changed.clear()
        gone.cancel()
        await send({"type": "http.response.body", "body": b""})

    async def _may_go_on(self, scope: Scope) -> bool:
        try:
            return await self._may_follow(scope)
        except DatabaseError:
            return False  # The page reconnects.

    def close(self) -> None:
        """End every stream, since a server waits for open responses before it stops."""
        self._closing = True
        self._wake_all()

    async def listen(self) -> None:
        """Pass announcements on to the streams, until cancelled."""
        if connection.vendor == "postgresql":
            return await self._listen_to_postgresql()
        loop = asyncio.get_running_loop()

        def hear(topic: str) -> None:
            loop.call_soon_threadsafe(self._wake, topic)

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
                loop.call_soon_threadsafe(self._wake_all)  # Anything may have been missed meanwhile.
                while not stopped.is_set():
                    for notice in database.notifies(timeout=1):
                        loop.call_soon_threadsafe(self._wake, *notice.payload.split())

        try:
            while True:
                try:
                    await asyncio.to_thread(relay)
                except psycopg.OperationalError as error:
                    logger.warning("Live updates lost the database and will reconnect: %s", error)
                    await asyncio.sleep(1)
        finally:
            stopped.set()

    def _wake(self, *topics: str) -> None:
        for topic in topics:
            for changed in self._by_topic.get(topic, ()):
                changed.set()

    def _wake_all(self) -> None:
        for changed in self._open:
            changed.set()


async def _until_disconnected(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


async def _refuse(send: Send, status: int, code: str, message: str) -> None:
    # Closing the connection frees its file at once.
    headers = [(b"content-type", b"application/json"), (b"connection", b"close")]
    if status == 401:
        headers.append((b"www-authenticate", b"Bearer"))
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": json.dumps(error_body(code, message)).encode()})
