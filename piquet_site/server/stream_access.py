"""Who may open a live stream. In a club for members only, even the time of a move is not for strangers."""

import io
from typing import NamedTuple

from django.contrib.auth.middleware import AuthenticationMiddleware
from django.contrib.sessions.middleware import SessionMiddleware
from django.core.handlers.asgi import ASGIRequest
from django.db import close_old_connections
from django.http import HttpRequest, HttpResponse
from rest_framework.exceptions import AuthenticationFailed

from accounts.club.models import current_club
from accounts.codes.access import acting_player
from accounts.tokens.authentication import TokenAuthentication

from .protocol import Scope


class Follower(NamedTuple):
    #: None for a visitor.
    player_id: str | None


def find_follower(scope: Scope) -> Follower | None:
    """Say who opens a stream, or None if they may not. It uses the database, so call it on a thread."""
    try:
        player_id = _find_player_id(read_request(scope))
        return Follower(player_id) if player_id or not current_club().members_only else None
    finally:
        close_old_connections()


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
        found = TokenAuthentication().authenticate(request)  # type: ignore[no-untyped-call]
    except AuthenticationFailed:
        return None
    return str(found[0].player_id) if found else None
