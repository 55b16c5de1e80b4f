"""Django on a pool of threads, with the live streams and the heartbeat beside it on the event loop."""

import asyncio
import logging
from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.handlers.wsgi import WSGIHandler
from django.db import DatabaseError, close_old_connections

from piquet_base import uptime

from .streams import Receive, Scope, Send, Streams

logger = logging.getLogger(__name__)


class WebApplication:
    def __init__(self, django: WSGIHandler) -> None:
        # Django's WSGI handler serves a move faster than its ASGI one, and all our views are synchronous.
        self.django: Any = WSGIMiddleware(django, workers=12)  # type: ignore[arg-type]
        self.streams = Streams()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._live(receive, send)
        elif scope["path"] == "/live/":
            await self.streams.serve(scope, receive, send)
        else:
            await self.django(scope, receive, send)

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        background = [asyncio.create_task(self.streams.listen()), asyncio.create_task(_keep_beating())]
        await send({"type": "lifespan.startup.complete"})
        await receive()
        for task in background:
            task.cancel()
        await asyncio.wait(background)
        await send({"type": "lifespan.shutdown.complete"})


async def _keep_beating() -> None:
    while True:
        await asyncio.to_thread(_beat)
        await asyncio.sleep(uptime.BEAT.total_seconds())


def _beat() -> None:
    try:
        uptime.beat()
    except DatabaseError as error:
        logger.warning("The database is not answering: %s", error)
    finally:
        close_old_connections()
