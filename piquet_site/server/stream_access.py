"""Who may open a live stream. In a club for members only, even the time of a move is not for strangers."""

import io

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


def may_follow(scope: Scope) -> bool:
    """Whether this request may open a stream. It uses the database, so call it on a thread."""
    try:
        return not current_club().members_only or _is_member(ASGIRequest(scope, io.BytesIO()))
    finally:
        close_old_connections()


def _is_member(request: HttpRequest) -> bool:
    """Whether the request has a sign-in, a personal code or an API token."""
    for middleware in (SessionMiddleware, AuthenticationMiddleware):
        middleware(lambda request: HttpResponse()).process_request(request)
    try:
        return bool(acting_player(request) or TokenAuthentication().authenticate(request))  # type: ignore[no-untyped-call]
    except AuthenticationFailed:
        return False
