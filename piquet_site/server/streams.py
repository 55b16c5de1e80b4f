"""Server-sent events at /live/?topic=…, outside Django so that an open stream holds no thread or connection.

A stream says only "changed", with `named=1` followed by the topics, and the page then fetches what its reader may see.
"""

import asyncio
import json
import math
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from urllib.parse import parse_qs

from django.db import DatabaseError

from piquet_site.core.api.errors import error_body

from .attendance import Attendance
from .hub import Announcement, Hub
from .protocol import Receive, Scope, Send
from .stream_access import Follower

MOST_TOPICS = 20
#: How often an open stream checks that its reader may still follow.
RECHECK_SECONDS = 60
# Pages take a longer silence for a dead connection; it also keeps proxies from closing an idle one.
PING_SECONDS = 15
#: With `renew=1`, a player's stream asks at this age to be replaced, and ends after the overlap. A stream cannot
#: answer a ping, so that is how a dead phone stops counting as present.
RENEW_SECONDS, OVERLAP_SECONDS = 30, 4
_HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
]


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
        changed, names = asyncio.Event(), set[str | None]()

        def hear(change: Announcement) -> None:
            names.add(change.topic if "named" in query else None)
            changed.set()

        lifetime = RENEW_SECONDS if "renew" in query and follower.player_id else math.inf
        with self._hub.following(topics, hear), self._attendance.attending(topics, follower.player_id):
            return await self._pump(changed, names, lifetime, scope, receive, send)

    async def _pump(
        self,
        changed: asyncio.Event,
        names: set[str | None],
        lifetime: float,
        scope: Scope,
        receive: Receive,
        send: Send,
    ) -> None:
        gone = asyncio.create_task(_until_disconnected(receive))
        gone.add_done_callback(lambda _: changed.set())
        await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
        # Always begin with "changed": it covers whatever happened before this connection was made.
        message = b"retry: 1000\ndata: changed\n\n"
        checked_at = time.monotonic()
        renew_at, end_at = checked_at + lifetime, math.inf
        while not (gone.done() or self._closing):
            if time.monotonic() >= renew_at:
                message += b"event: renew\ndata: renew\n\n"
                renew_at, end_at = math.inf, time.monotonic() + OVERLAP_SECONDS
            await send({"type": "http.response.body", "body": message, "more_body": True})
            if time.monotonic() >= end_at:
                break
            # After sending, so that no move waits for it.
            if time.monotonic() - checked_at >= RECHECK_SECONDS:
                if not await self._may_go_on(scope):
                    break
                checked_at = time.monotonic()
            seconds = min(PING_SECONDS, min(renew_at, end_at) - time.monotonic())
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await changed.wait()
            words = ["changed", *([] if None in names else sorted(map(str, names)))] if names else ["ping"]
            message = f"data: {' '.join(words)}\n\n".encode()
            changed.clear()
            names.clear()
        gone.cancel()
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
