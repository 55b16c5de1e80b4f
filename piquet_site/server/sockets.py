"""One open socket: who is on it, what waits to be sent, and how far away they are."""

import asyncio
import secrets
import time
from collections import deque
from contextlib import suppress
from typing import Any

import msgspec

from accounts.tokens.logins import Login
from games.web.readers import Reader
from piquet_site.core.api.errors import error_body
from piquet_site.core.errors import Refusal

from .protocol import Message, Send

PING_SECONDS = 10
#: A socket that falls further behind is closed, and starts afresh when it reconnects.
MOST_UNSENT = 100
#: Close codes. A refusal's is 4000 and its HTTP status.
SERVER_ERROR, TRY_LATER = 1011, 1013


class Socket:
    def __init__(self, reader: Reader, login: Login | None, language: str, address: str) -> None:
        self.reader, self.login, self.address = reader, login, address
        #: Of its errors. A view has no words.
        self.language = language
        self.is_closed = False
        #: Who it was last told is connected.
        self.present: list[bool] | None = None
        self._unsent: asyncio.Queue[Message] = asyncio.Queue()
        self._round_trips: deque[float] = deque(maxlen=3)
        self._ping: tuple[int, float] | None = None
        self._timer: asyncio.TimerHandle | None = None

    @property
    def round_trip(self) -> float:
        """The median of the latest measurements, in seconds, or 0 if it answers no pings."""
        return sorted(self._round_trips)[(len(self._round_trips) - 1) // 2] if self._round_trips else 0

    def send(self, message: str | dict[str, Any]) -> None:
        """Queue a message. It never waits, so a slow phone holds up nobody else at its table."""
        if self._unsent.qsize() >= MOST_UNSENT:
            self.close(TRY_LATER)
        if not self.is_closed:
            text = message if isinstance(message, str) else msgspec.json.encode(message).decode()
            self._unsent.put_nowait({"type": "websocket.send", "text": text})

    def close(self, code: int = 1000) -> None:
        if not self.is_closed:
            self.is_closed = True
            self._unsent.put_nowait({"type": "websocket.close", "code": code})
        if self._timer:
            self._timer.cancel()

    def turn_away(self, refusal: Refusal) -> None:
        self.send(error_body(refusal.code, refusal.message))
        self.close(4000 + refusal.status)

    def keep_pinging(self) -> None:
        if not self.is_closed:
            # Random, so that it cannot be answered before it has arrived.
            self._ping = secrets.randbelow(2**31), time.monotonic()
            self._timer = asyncio.get_running_loop().call_later(PING_SECONDS, self.keep_pinging)
            self.send({"ping": self._ping[0]})

    def take_pong(self, number: object) -> bool:
        """Measure the round trip, if this answers the last ping."""
        if self._ping is None or number != self._ping[0]:
            return False
        self._round_trips.append(time.monotonic() - self._ping[1])
        self._ping = None
        return True

    async def keep_sending(self, send: Send) -> None:
        with suppress(OSError, RuntimeError):  # How uvicorn says that the other end has gone.
            while True:
                await send(await self._unsent.get())
