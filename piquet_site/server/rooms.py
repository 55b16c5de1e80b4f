"""One game's sockets in this process. Its jobs run one at a time, so views arrive in the order of the log."""

import asyncio
import logging
from collections.abc import Callable, Mapping
from typing import Any

from django.utils import translation

from games.domain.play import GAME
from games.domain.state import GameState
from games.eventlog import store
from games.web.readers import Views
from piquet_site.core import ids
from piquet_site.core.errors import Refusal

from .attendance import Attendance
from .hub import Announcement
from .sockets import SERVER_ERROR, TRY_LATER, Socket
from .threads import OUTAGE, Threads

logger = logging.getLogger(__name__)

#: What a job has for each socket: a message, or the reason to close it.
Post = Mapping[Socket, str | dict[str, Any] | Refusal]
_RETRY_SECONDS = 1


class Room:
    def __init__(self, game_id: str, threads: Threads, attendance: Attendance, vetted: asyncio.Event) -> None:
        self.game_id, self.topic = game_id, GAME.stream(game_id)
        #: The `live.author` of the moves made here.
        self.name = ids.new_id()
        self.sockets: set[Socket] = set()
        self._threads, self._attendance, self._vetted = threads, attendance, vetted
        self._turn = asyncio.Lock()
        self._is_stale = self._must_refresh = False
        self._catching_up: asyncio.Task[None] | None = None

    async def run(self, job: Callable[..., Post], *args: Any) -> None:
        """Run a job on a thread, with the open sockets as its first argument, and send what it gives."""
        async with self._turn:
            sockets = [socket for socket in self.sockets if not socket.is_closed]
            try:
                post = await self._threads.run(job, sockets, *args)
            except OUTAGE:
                # Some readers may have been noted as shown what was never sent.
                for socket in sockets:
                    socket.reader.forget()
                raise
            await self._vetted.wait()
            for socket, item in post.items():
                if isinstance(item, Refusal):
                    socket.turn_away(item)
                else:
                    socket.send(item)

    async def greet(self, socket: Socket) -> None:
        """Send a newcomer its view, and then all else that a socket starts with."""
        try:
            await self.run(self.show_latest)
        except OUTAGE:
            socket.close(TRY_LATER)
            self.catch_up()
        except Exception as error:
            self.fail(error)
        if (game := socket.reader.game) and not socket.is_closed:
            self._tell_who_is_present(socket)
            if socket.reader.is_page and socket.reader.player_id in game.setup.players:
                socket.send({"forced_moves": socket.reader.forced_moves})
            socket.keep_pinging()

    def hear(self, change: Announcement) -> None:
        """Show everybody a change that was made elsewhere."""
        # Only moves have an author, and they change nothing but the game.
        self._must_refresh |= not change.author
        self.catch_up()

    def catch_up(self) -> None:
        self._is_stale = True
        self._catching_up = self._catching_up or asyncio.create_task(self._catch_up())

    async def _catch_up(self) -> None:
        while self._is_stale and self.sockets:
            refresh, self._is_stale, self._must_refresh = self._must_refresh, False, False
            try:
                await self.run(self.show_latest, refresh)
            except OUTAGE:
                self._is_stale = self._must_refresh = True
                await asyncio.sleep(_RETRY_SECONDS)
            except Exception as error:
                self.fail(error)
        self._catching_up = None

    def show_latest(self, sockets: list[Socket], refresh: bool = False) -> Post:
        try:
            return show(store.load(GAME, self.game_id), sockets, refresh=refresh)
        except Refusal as refusal:
            return dict.fromkeys(sockets, refusal)

    def fail(self, error: Exception) -> None:
        """After a fault of ours, have everybody reconnect, since nobody knows what they have missed."""
        logger.error("The sockets of %s failed.", self.topic, exc_info=error)
        for socket in self.sockets:
            socket.close(SERVER_ERROR)

    def tell_who_is_present(self) -> None:
        for socket in self.sockets:
            if socket.present is not None:
                self._tell_who_is_present(socket)

    def _tell_who_is_present(self, socket: Socket) -> None:
        if game := socket.reader.game:
            seats = zip(game.setup.players, game.setup.bots, strict=True)
            present = [bool(bot) or self._attendance.is_present(self.topic, player) for player, bot in seats]
            if present != socket.present:
                socket.present = present
                socket.send({"present": present})


def show(
    game: GameState,
    sockets: list[Socket],
    *,
    beside: Mapping[Socket, Mapping[str, Any]] = {},
    refresh: bool = False,
) -> Post:
    """Bring each socket up to date. One that has something `beside` its view is sent the view in any case."""
    views: Views = {}
    post: dict[Socket, str | Refusal] = {}
    for socket in sockets:
        try:
            with translation.override(socket.language):
                if message := socket.reader.show(game, views, beside=beside.get(socket, {}), refresh=refresh):
                    post[socket] = message
        except Refusal as refusal:
            post[socket] = refusal
    return post
