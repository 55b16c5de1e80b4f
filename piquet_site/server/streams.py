"""Server-sent events at /live/?topic=…, outside Django so that an open stream holds no thread or connection.

A stream says only "changed", with `named=1` followed by the topics, and the page then fetches what its reader may see.
"""

import asyncio
import json
import random
import time
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, suppress
from urllib.parse import parse_qs

from django.db import DatabaseError

from piquet_site.core.api.errors import error_body

from .attendance import Attendance
from .hub import Announcement, Hub
from .protocol import Receive, Scope, Send, wait_for_disconnect
from .stream_access import Follower

MOST_TOPICS = 20
#: How often an open stream checks that its reader may still follow.
RECHECK_SECONDS = 60
# Pages take a longer silence for a dead connection; it also keeps proxies from closing an idle one.
PING_SECONDS = 15
#: With `renew=1`, a player's stream asks by this age to be replaced, and stops counting as present after the overlap.
#: A stream cannot answer a ping, so that is how a dead phone drops out.
RENEW_SECONDS, OVERLAP_SECONDS = 30, 4
#: It then goes on telling of changes for this long. Otherwise a server that is slow to replace streams would have every
#: page redraw, and grow slower.
LINGER_SECONDS = 30
_HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
]


class _Stream:
    """What one open stream has yet to say."""

    def __init__(self, *, is_named: bool) -> None:
        self.is_over = self._must_renew = False
        self._is_named, self._topics, self._has_news = is_named, set[str | None](), asyncio.Event()

    def hear(self, change: Announcement) -> None:
        self._topics.add(change.topic if self._is_named else None)
        self._has_news.set()

    async def next_message(self) -> bytes:
        with suppress(TimeoutError):
            async with asyncio.timeout(PING_SECONDS):
                await self._has_news.wait()
        self._has_news.clear()
        topics, self._topics = self._topics, set()
        words = ["changed", *([] if None in topics else sorted(map(str, topics)))] if topics else ["ping"]
        renew, self._must_renew = "event: renew\ndata: renew\n\n" if self._must_renew else "", False
        return f"data: {' '.join(words)}\n\n{renew}".encode()

    async def expire(self, stop_attending: Callable[[], object]) -> None:
        # At a random time, or the pages that reconnected after a restart would always renew together.
        await asyncio.sleep(random.uniform(0.7, 1) * RENEW_SECONDS)
        self._must_renew = True
        self._has_news.set()
        await asyncio.sleep(OVERLAP_SECONDS)
        stop_attending()
        await asyncio.sleep(LINGER_SECONDS)
        self._end()

    async def end_when_disconnected(self, receive: Receive) -> None:
        await wait_for_disconnect(receive)
        self._end()

    def _end(self) -> None:
        self.is_over = True
        self._has_news.set()


class Streams:
    def __init__(
        self, hub: Hub, attendance: Attendance, find_follower: Callable[[Scope], Awaitable[Follower | None]]
    ) -> None:
        self._hub, self._attendance, self._find_follower = hub, attendance, find_follower
        self._closing = False

    async def serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        query = parse_qs(scope["query_string"].decode("latin-1"))
        topics = set(query.get("topic", []))
        if not 0 < len(topics) <= MOST_TOPICS:
            return await _refuse(send, 400, "invalid", f"Name from 1 to {MOST_TOPICS} topics.")
        try:
            follower = await self._find_follower(scope)
        except DatabaseError:
            return await _refuse(send, 503, "unavailable", "The database is not answering.")
        if follower is None:
            return await _refuse(send, 401, "members-only", "This club is for members only. Send your token.")
        if self._attendance.is_full:
            return await _refuse(send, 503, "too-many-streams", "Too many streams are open.")
        stream = _Stream(is_named="named" in query)
        with self._hub.following(topics, stream.hear), self._attendance.counting(), ExitStack() as presence:
            presence.enter_context(self._attendance.attending(topics, follower.player_id))
            chores = [asyncio.create_task(stream.end_when_disconnected(receive))]
            if "renew" in query and follower.player_id:
                chores.append(asyncio.create_task(stream.expire(presence.close)))
            try:
                return await self._pump(stream, scope, send)
            finally:
                for chore in chores:
                    chore.cancel()

    async def _pump(self, stream: _Stream, scope: Scope, send: Send) -> None:
        await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
        # Always begin with "changed": it covers whatever happened before this connection was made.
        message = b"retry: 1000\ndata: changed\n\n"
        checked_at = time.monotonic()
        while not (stream.is_over or self._closing):
            await send({"type": "http.response.body", "body": message, "more_body": True})
            # After sending, so that no move waits for it.
            if time.monotonic() - checked_at >= RECHECK_SECONDS:
                if not await self._may_go_on(scope):
                    break
                checked_at = time.monotonic()
            message = await stream.next_message()
        await send({"type": "http.response.body", "body": b""})

    async def _may_go_on(self, scope: Scope) -> bool:
        try:
            return await self._find_follower(scope) is not None
        except DatabaseError:
            return False  # The page reconnects.

    def close(self) -> None:
        """End every stream, since a server waits for open responses before it stops."""
        self._closing = True
        self._hub.wake_all()


async def _refuse(send: Send, status: int, code: str, message: str) -> None:
    # Closing the connection frees its file at once.
    headers = [(b"content-type", b"application/json"), (b"connection", b"close")]
    if status == 401:
        headers.append((b"www-authenticate", b"Bearer"))
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": json.dumps(error_body(code, message)).encode()})
