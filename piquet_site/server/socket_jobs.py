"""What a socket's messages ask for. Each job runs on a thread, in its room's turn."""

import json
import time
from datetime import timedelta
from typing import Any

from django.utils import translation
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.exceptions import APIException

from accounts.models import User
from games.presenters.moves import MoveSerializer
from games.services import play
from games.services.forced import set_forced_moves
from piquet_site.core import live
from piquet_site.core.api.errors import handle_exception
from piquet_site.core.errors import Forbidden, Refusal

from .rooms import Post, Room, show
from .socket_access import find_unwelcome
from .sockets import Socket

# Made once: making a serializer costs five times what using it does.
_MOVE = MoveSerializer()
_YES_OR_NO = serializers.BooleanField()


def answer(sockets: list[Socket], room: Room, socket: Socket, message: Any, arrived: float) -> Post:
    """Do what a message asks. Anything that is not another request is read as a move."""
    if socket.login and (unwelcome := find_unwelcome([socket])):
        return unwelcome
    with translation.override(socket.language):
        return _act(sockets, room, socket, message, arrived)


def _act(sockets: list[Socket], room: Room, socket: Socket, message: Any, arrived: float) -> Post:
    try:
        player_id = _require_user(socket).player_id
        if isinstance(message, dict) and "forced_moves" in message:
            wanted = _YES_OR_NO.run_validation(message["forced_moves"])
            set_forced_moves(player_id, wanted)
            own = [each for each in sockets if each.reader.player_id == player_id]
            return {each: {"forced_moves": wanted} for each in own}
        move = _MOVE.run_validation(message)
        lag = timedelta(seconds=socket.round_trip + time.monotonic() - arrived)
        with live.authored_by(room.name):
            game = play.make_move(room.game_id, player_id, **move, lag=lag)
    except (Refusal, APIException) as error:
        refused = describe_error(error) | {"refused": key_of(message)}
        if isinstance(error, play.StaleMove):
            return show(error.game, [socket], beside={socket: refused})
        return {socket: refused}
    return show(game, sockets, beside={socket: {"ack": move["key"]}})


def describe_error(error: Refusal | APIException) -> dict[str, Any]:
    """Give the body with which the API would answer."""
    response = handle_exception(error, {})
    assert response is not None
    return dict(json.loads(json.dumps(response.data)))  # DRF's strings are of a class of its own.


def key_of(message: Any) -> str:
    key = message.get("key") if isinstance(message, dict) else None
    return key if isinstance(key, str) else ""


def _require_user(socket: Socket) -> User:
    if socket.login is None:
        raise Forbidden("not-authenticated", _("Sign in first."))
    return socket.login.user
