"""Choosing a language: for a request, for somebody who is written to, and for the club."""

from collections.abc import Callable, Mapping
from contextlib import suppress

from django.conf import settings
from django.db import OperationalError
from django.http import HttpRequest
from django.utils import translation

from accounts.club.models import current_club
from accounts.players.models import Player
from piquet_site.core.languages import asked_language, browser_language, offered
from piquet_site.core.transactions import writing


def club_language() -> str:
    return current_club().language


def language_for(
    player: Player | None,
    cookies: Mapping[str, str],
    accept_language: str,
    read_club_language: Callable[[], str | None] = club_language,
) -> str:
    """Return the player's own choice, or else the browser's, or else the club's, which is read only then."""
    return (
        offered(player.language if player else "")
        or browser_language(cookies, accept_language)
        or offered(read_club_language() or "")
        or settings.LANGUAGE_CODE
    )


def activate_language(
    request: HttpRequest, player: Player | None, read_club_language: Callable[[], str | None]
) -> None:
    """Use the reader's language for the rest of the request."""
    accepted = request.headers.get("Accept-Language", "")
    translation.activate(language_for(player, request.COOKIES, accepted, read_club_language))


def note_browsed_language(request: HttpRequest, player: Player) -> None:
    """Remember a change in what the player's browser asks for. A page's own background requests do not count."""
    is_page = request.method == "GET" and "text/html" in request.headers.get("Accept", "")
    if is_page and (asked := asked_language(request)) != player.browsed_language:
        player.browsed_language = asked
        with suppress(OperationalError), writing():  # The page is still served if the disk is full.
            player.save(update_fields=["browsed_language"])


def mail_language(player: Player | None, read_club_language: Callable[[], str] = club_language) -> str:
    """Return the language in which to write to a player: their own, the one last browsed in, or the club's."""
    return language_for(player, {}, player.browsed_language if player else "", read_club_language)


def in_club_language() -> translation.override:
    """A context for making something that belongs to the whole club."""
    return translation.override(language_for(None, {}, ""))
