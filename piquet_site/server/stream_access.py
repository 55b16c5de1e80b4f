"""Who may open a live stream. In a club for members only, even the time of a move is not for strangers."""

import io
from typing import NamedTuple

from django.contrib.auth.middleware import AuthenticationMiddleware
from django.contrib.sessions.middleware import SessionMiddleware
from django.core.handlers.asgi import ASGIRequest
from django.db import DatabaseError, close_old_connections
from django.http import HttpRequest, HttpResponse
from rest_framework.exceptions import AuthenticationFailed

from accounts.club.models import current_club
from accounts.codes.access import acting_player
from accounts.signin.access import visitor
from accounts.tokens.logins import Login, find_ended, find_login

from .protocol import Scope

_LOGINS_KEPT = 5000


class Follower(NamedTuple):
    #: None for a visitor.
    player_id: str | None


class Members:
    """Checks sign-ins in one query, even a whole hall's, by remembering whose each cookie was."""

    def __init__(self) -> None:
        self._logins: dict[bytes, Login] = {}

    def recall(self, scope: Scope) -> Login | None:
        """Give the sign-in that this cookie had when it was last checked. It makes no query."""
        return self._logins.get(_read_cookie(scope))

    def find_follower(self, scope: Scope) -> Follower | None:
        """Say who opens a stream, or None if they may not. It uses the database, so call it on a thread."""
        try:
            [login] = self._find_logins([scope])
            player_id = login.user.player_id if login else _find_player_id(read_request(scope))
            return Follower(player_id) if player_id or not current_club().members_only else None
        finally:
            close_old_connections()

    def are_signed_in(self, scopes: list[Scope]) -> list[bool]:
        try:
            return [login is not None for login in self._find_logins(scopes)]
        except DatabaseError:
            return [False] * len(scopes)  # Django explains it to each.
        finally:
            close_old_connections()

    def _find_logins(self, scopes: list[Scope]) -> list[Login | None]:
        logins = [self._find_login(scope) for scope in scopes]
        ended = set(find_ended([login for login in logins if login]))
        for scope, login in zip(scopes, logins, strict=True):
            if login in ended:
                self._logins.pop(_read_cookie(scope), None)
        if len(self._logins) > _LOGINS_KEPT:
            self._logins = {}
        return [None if login in ended else login for login in logins]

    def _find_login(self, scope: Scope) -> Login | None:
        login = self.recall(scope)
        if not login and (user := visitor(request := read_request(scope))):
            login = Login(user, request.session.session_key or "", is_token=False)
            self._logins[_read_cookie(scope)] = login
        return login


def _read_cookie(scope: Scope) -> bytes:
    return b"; ".join(value for name, value in scope["headers"] if name == b"cookie")


def read_request(scope: Scope) -> HttpRequest:
    """Make Django's request, with its session and user, for a connection that no view serves."""
    request = ASGIRequest(scope | {"method": "GET"}, io.BytesIO())
    for middleware in (SessionMiddleware, AuthenticationMiddleware):
        middleware(lambda request: HttpResponse()).process_request(request)
    return request


def _find_player_id(request: HttpRequest) -> str | None:
    """Find the player by a sign-in, a personal code or an API token."""
    if player := acting_player(request):
        return player.id
    try:
        login = find_login(request)
    except AuthenticationFailed:
        return None
    return login.user.player_id if login else None
