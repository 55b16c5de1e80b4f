"""Who may open a table's socket, and keep it open."""

from collections.abc import Sequence
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest
from django.utils import translation
from django.utils.translation import gettext as _
from rest_framework.exceptions import AuthenticationFailed

from accounts.club.models import current_club
from accounts.languages.choice import user_language, visitor_language
from accounts.tokens.logins import Login, find_ended, find_login
from games.web.readers import Reader
from piquet_site.core.errors import Refusal

from .sockets import Socket


class NotSignedIn(Refusal):
    status = 401


def is_from_this_site(request: HttpRequest) -> bool:
    """Refuse another site's page, to whose socket a browser would add the player's cookie.

    On a hall's network any host is allowed, so the origin is compared with the host. Programs send no origin.
    """
    try:
        host, origin = request.get_host(), request.headers.get("Origin")
        return origin in (None, settings.PIQUET_URL) or urlsplit(origin).netloc.lower() == host.lower()
    except (DisallowedHost, ValueError):
        return False


def admit(request: HttpRequest) -> tuple[Reader, Login | None, str]:
    """Sign in whoever opens a socket, and find their language; or raise `NotSignedIn`."""
    try:
        login = find_login(request)
    except AuthenticationFailed as error:
        raise NotSignedIn("authentication-failed", str(error.detail)) from error
    user, is_page = login.user if login else None, "page" in request.GET
    if user:
        language = user_language(request, user)
    else:
        language = visitor_language(request, club := current_club())
        if club.members_only:
            raise _explain(None, language)
    forced_moves = bool(is_page and user and user.player.plays_forced_moves)
    return Reader(user, is_page, forced_moves), login, language


def find_unwelcome(sockets: Sequence[Socket]) -> dict[Socket, Refusal]:
    """Find the sockets that would not be admitted as they were, each with the reason."""
    ended = set(find_ended([socket.login for socket in sockets if socket.login]))
    shut_out = [socket for socket in sockets if ended and socket.login in ended]
    visitors = [socket for socket in sockets if not socket.login]
    if visitors and current_club().members_only:
        shut_out += visitors
    return {socket: _explain(socket.login, socket.language) for socket in shut_out}


def _explain(login: Login | None, language: str) -> Refusal:
    with translation.override(language):
        if login:
            return NotSignedIn("signed-out", _("Your sign-in has ended. Sign in again."))
        return NotSignedIn("members-only", _("This club is for members only. Send your token."))
