"""Django on a pool of threads, with the streams, the tables' sockets and the heartbeat on the event loop."""

import asyncio
import logging
from contextlib import suppress
from datetime import datetime
from typing import Any, cast

from a2wsgi import WSGIMiddleware
from django.core.handlers.wsgi import WSGIHandler
from django.db import DatabaseError, Error, close_old_connections

from accounts.tokens.logins import find_ended
from piquet_site.core import uptime

from .attendance import Attendance
from .bodies import call_with_whole_body
from .collector import collect_in_lulls
from .hub import Hub
from .open_files import make_room_for_streams
from .protocol import Receive, Scope, Send
from .redraws import Redraws, is_redraw
from .shared import SharedPages, is_shared
from .stream_access import Follower, Members
from .streams import Streams
from .tables import Tables
from .threads import Threads

logger = logging.getLogger(__name__)


class WebApplication:
    def __init__(self, django: WSGIHandler) -> None:
        self.hub, self.threads, self.members = Hub(), Threads(), Members()

        def after_moves(environ: Any, start_response: Any) -> Any:
            with self.threads.giving_way():
                return django(environ, start_response)

        # Django's WSGI handler is faster than its ASGI one, and all our views are synchronous.
        self.django = cast(Any, WSGIMiddleware(after_moves, workers=12))
        self.attendance = Attendance(self.hub, self.threads, limit=make_room_for_streams())
        self.streams = Streams(self.hub, self.attendance, self._find_follower)
        self.tables = Tables(self.hub, self.threads, self.attendance)
        self.shared = SharedPages(self.django, self.django.executor, self.members)
        self.redraws = Redraws(self.django)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._live(receive, send)
        elif scope["type"] == "websocket":
            await self.tables.serve(scope, receive, send)
        elif scope["path"] == "/live/":
            await self.streams.serve(scope, receive, send)
        elif is_shared(scope):
            await self.shared.serve(scope, receive, send)
        elif is_redraw(scope):
            await self.redraws.serve(scope, receive, send)
        else:
            await call_with_whole_body(self.django, scope, receive, send)

    async def _find_follower(self, scope: Scope) -> Follower | None:
        # A renewal must not queue behind pages: if it is late, its page redraws everything, and the queue grows.
        with suppress(Error):
            if (login := self.members.recall(scope)) and not await self.threads.run(find_ended, [login]):
                return Follower(login.user.player_id)
        # On Django's own threads, so that it takes no further connections to the database.
        return await asyncio.get_running_loop().run_in_executor(
            self.django.executor, self.members.find_follower, scope
        )

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        with self.threads.running():
            chores = [
                self.hub.listen(),
                self.attendance.share(),
                self.tables.watch_logins(),
                _keep_beating(),
                collect_in_lulls(lambda: self.threads.jobs_begun),
            ]
            background = [asyncio.create_task(chore) for chore in chores]
            await send({"type": "lifespan.startup.complete"})
            await receive()
            for task in background:
                task.cancel()
            await asyncio.wait(background)
            await self.attendance.withdraw()
        await send({"type": "lifespan.shutdown.complete"})


async def _keep_beating() -> None:
    booted_at = None
    while True:
        booted_at = await asyncio.to_thread(_beat, booted_at)
        await asyncio.sleep(uptime.BEAT.total_seconds())


def _beat(booted_at: datetime | None) -> datetime | None:
    try:
        return uptime.beat(booted_at)
    except DatabaseError as error:
        logger.warning("The database is not answering: %s", error)
        return booted_at
    finally:
        close_old_connections()
