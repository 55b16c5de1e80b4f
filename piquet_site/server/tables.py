"""The table's socket at /live/games/ID/: moves come up it, and each seat's view is pushed down. See docs/live.md."""

import asyncio
import io
import json
import re
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from django.db import Error
from django.utils import translation
from django.utils.translation import gettext as _
from rest_framework.exceptions import ParseError

from games.domain.play import GAME
from piquet_site import limits
from piquet_site.core import live
from piquet_site.core.api.errors import error_body
from piquet_site.core.api.parsing import JSONParser
from piquet_site.core.errors import Refusal
from piquet_site.middleware import report_outage

from . import socket_jobs
from .attendance import Attendance
from .hub import Announcement, Hub
from .protocol import Message, Receive, Scope, Send
from .rooms import Room
from .socket_access import admit, find_unwelcome, is_from_this_site
from .sockets import TRY_LATER, Socket
from .stream_access import read_request
from .threads import OUTAGE, Threads

_PATH = re.compile(r"/live/games/([-\w]{1,32})/", re.ASCII)
#: How often sign-ins are checked, beside at every message and whenever one is known to have ended.
VET_SECONDS = 2


class Tables:
    def __init__(self, hub: Hub, threads: Threads, attendance: Attendance) -> None:
        self._hub, self._threads, self._attendance = hub, threads, attendance
        self._rooms: dict[str, tuple[Room, ExitStack]] = {}
        self._allowance = limits.Allowance()
        #: Clear from when a sign-in ends until its sockets are closed. No view is sent meanwhile.
        self._vetted, self._must_vet = asyncio.Event(), asyncio.Event()
        self._vetted.set()
        attendance.on_change = self._tell_who_is_present

    async def serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        await receive()
        path, request = _PATH.fullmatch(scope["path"]), read_request(scope)
        if not (path and is_from_this_site(request)):
            return await send({"type": "websocket.close"})
        # A browser is told nothing of a refused handshake, so other refusals come after it.
        await send({"type": "websocket.accept"})
        try:
            socket = Socket(*await self._threads.run(admit, request), request.META.get("REMOTE_ADDR", ""))
        except Refusal as refusal:
            return await _turn_away(send, refusal.code, refusal.message, 4000 + refusal.status)
        except OUTAGE as error:
            return await _turn_away(send, *report_outage(error), TRY_LATER)
        translation.activate(socket.language)  # For this task alone.
        if self._attendance.is_full:
            return await _turn_away(send, "too-many-streams", _("Too many streams are open."), TRY_LATER)
        del request
        sending = asyncio.create_task(socket.keep_sending(send))
        try:
            with self._entering(path[1], socket) as room:
                await room.greet(socket)
                while (message := await receive())["type"] == "websocket.receive":
                    await self._take(room, socket, message)
        finally:
            socket.close()
            sending.cancel()

    @contextmanager
    def _entering(self, game_id: str, socket: Socket) -> Iterator[Room]:
        topic = GAME.stream(game_id)
        if topic not in self._rooms:
            room, following = Room(game_id, self._threads, self._attendance, self._vetted), ExitStack()
            following.enter_context(self._hub.following([topic], room.hear, but=room.name))
            self._rooms[topic] = room, following
        room, following = self._rooms[topic]
        room.sockets.add(socket)
        try:
            with self._attendance.counting(), self._attendance.attending([topic], socket.reader.player_id):
                yield room
        finally:
            room.sockets.remove(socket)
            if not room.sockets:
                following.close()
                del self._rooms[topic]

    async def _take(self, room: Room, socket: Socket, frame: Message) -> None:
        arrived = time.monotonic()
        message: Any = None
        try:
            message = _read(frame)
        except (Refusal, ParseError) as error:
            unreadable = socket_jobs.describe_error(error)
        else:
            unreadable = {}
        is_pong = isinstance(message, dict) and "pong" in message
        if socket.is_closed or (is_pong and socket.take_pong(message["pong"])):
            return
        retry = {"retry": socket_jobs.key_of(message)}
        if self._allowance.is_too_fast(socket.login and socket.login.key, socket.address):
            socket.send(error_body("too-fast", _("Too many requests. Wait a minute.")) | retry)
        elif unreadable:
            socket.send(unreadable | {"refused": ""})
        elif not is_pong:
            try:
                await room.run(socket_jobs.answer, room, socket, message, arrived)
            except OUTAGE as error:
                socket.send(error_body(*report_outage(error)) | retry)
                room.catch_up()  # The move may have been committed all the same.
            except Exception as error:
                room.fail(error)

    def _tell_who_is_present(self, topic: str) -> None:
        if topic in self._rooms:
            self._rooms[topic][0].tell_who_is_present()

    async def watch_logins(self) -> None:
        """Close the sockets of whoever has signed out or been shut out, until cancelled."""
        with self._hub.following([live.LOGINS], self._vet_now):
            while True:
                with suppress(TimeoutError):
                    async with asyncio.timeout(VET_SECONDS):
                        await self._must_vet.wait()
                self._must_vet.clear()
                if sockets := [
                    socket for room, _following in self._rooms.values() for socket in room.sockets
                ]:
                    try:
                        for socket, refusal in (await self._threads.run(find_unwelcome, sockets)).items():
                            socket.turn_away(refusal)
                    except Error:
                        pass  # Then no view can be read either.
                    except Exception as error:  # Reconnecting checks each sign-in afresh.
                        for room, _following in self._rooms.values():
                            room.fail(error)
                if not self._must_vet.is_set():
                    self._vetted.set()

    def _vet_now(self, change: Announcement) -> None:
        self._vetted.clear()
        self._must_vet.set()


def _read(frame: Message) -> Any:
    data = frame.get("bytes") or (frame.get("text") or "").encode()
    if len(data) > limits.MOST_MESSAGE_BYTES:
        raise Refusal("too-large", _("The request is too large."))
    return JSONParser().parse(io.BytesIO(data))


async def _turn_away(send: Send, code: str, message: str, close_code: int) -> None:
    await send({"type": "websocket.send", "text": json.dumps(error_body(code, message))})
    await send({"type": "websocket.close", "code": close_code})
