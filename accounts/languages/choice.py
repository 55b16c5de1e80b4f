"""Choosing a language: for a request, for somebody who is written to, and for the club."""

from contextlib import suppress

from django.db import OperationalError
from django.http import HttpRequest
from django.utils import translation

from accounts.club.models import Club, current_club
from accounts.players.models import Player
from accounts.signin.models import User
from piquet_site.core.languages import asked_language, first_offered
from piquet_site.core.transactions import writing


def user_language(request: HttpRequest, user: User) -> str:
    return first_offered(user.player.language, asked_language(request), user.club_language)


def visitor_language(request: HttpRequest, club: Club) -> str:
    return first_offered(asked_language(request), club.language)


def mail_language(player: Player | None, club: Club) -> str:
    own = (player.language, player.browsed_language) if player else ()
    return first_offered(*own, club.language)


def club_language() -> str:
    return first_offered(current_club().language)


def in_club_language() -> translation.override:
    """A context for making something that belongs to the whole club."""
    return translation.override(club_language())


def note_browsed_language(request: HttpRequest, player: Player) -> None:
    """Remember a change in what the player's browser asks for. A page's own background requests do not count."""
    is_page = request.method == "GET" and "text/html" in request.headers.get("Accept", "")
    if is_page and (asked := asked_language(request)) != player.browsed_language:
        player.browsed_language = asked
        with suppress(OperationalError), writing():  # The page is still served if the disk is full.
            player.save(update_fields=["browsed_language"])
