"""Callbacks for where this app must call a higher one. Each app adds its entries in `AppConfig.ready`.

A callback about a person is given `player_ids`: their main record first, then any merged into it.

results
    `results["games"] = read`. `read(game_ids)` yields those games' `Result`s, or with None every one.
    Call `ratings.services.request_update` in the transaction that changes one.
page_sections
    `page_sections["honours"] = Section("tournaments/honours.html", context, order=20)`. On a player's page the
    template is rendered with what `context(request, player_ids)` gives, and should draw one `section.panel`,
    or nothing. Lower orders come first; those under 50 go beside the rating, the rest at full width below.
calendars
    `calendars["rounds"] = entries`. `entries(player_ids)` yields the `CalendarEntry`s for a private feed.
downloads
    `downloads["games"] = collect`. `collect(player_ids)` gives what that app holds on the person, in values
    that Django can write as JSON, and never another player's secrets. It goes in their download under that name.
commitments
    `commitments["tournaments"] = find`. `find(player_id)` names what that one record has still to play. Such a
    record is not merged into another, since its seat would then belong to nobody who can sign in. A member
    who claims it is merged into it instead.
hidden_hands
    `hidden_hands["games"] = find`. `find(player, onlooker)` yields a `HiddenHand` for each unfinished game or event
    in which the player's account would show the onlooker cards that they may not see.
typed_texts
    `typed_texts["log"] = read`. `read(ids)` gives, by id, those that are typed texts, for the wording of notices.
audiences
    `audiences["league"] = find`. `find(id)` gives the `Audience` of announcements to "league:ID", or None.
erasers
    `erasers["games"] = erase`. `erase(player_ids)` runs in the erasure's transaction, before the names go.
    It may raise a `Refusal`, and then nothing is erased.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.http import HttpRequest

from .players.models import Player
from .ratings.history import Result


@dataclass(frozen=True)
class Section:
    template: str
    context: Callable[[HttpRequest, Sequence[str]], dict[str, Any]]
    order: int = 20


@dataclass(frozen=True)
class CalendarEntry:
    #: The same for as long as it is the same occasion, so that a calendar moves it rather than adds another.
    key: str
    title: str
    start: datetime
    end: datetime | None = None
    #: A path on this site.
    url: str = ""


@dataclass(frozen=True)
class HiddenHand:
    #: The name of the game, or between rounds of its event.
    game: str
    #: The onlooker plays in that game, or in its event.
    is_rival: bool


@dataclass(frozen=True)
class Audience:
    name: str
    #: The page that shows its announcements.
    url: str
    #: The ids of those who get a notice.
    players: Iterable[str]
    #: The id of the typed text that holds its name, for the wording of notices.
    title: str = ""
    #: The ids of those who may announce to it, beside organisers.
    directors: Iterable[str] = ()


results: dict[str, Callable[[Collection[str] | None], Iterable[Result]]] = {}
page_sections: dict[str, Section] = {}
calendars: dict[str, Callable[[Sequence[str]], Iterable[CalendarEntry]]] = {}
downloads: dict[str, Callable[[Sequence[str]], Any]] = {}
commitments: dict[str, Callable[[str], Iterable[str]]] = {}
hidden_hands: dict[str, Callable[[Player, Player], Iterable[HiddenHand]]] = {}
typed_texts: dict[str, Callable[[Collection[str]], dict[str, str]]] = {}
audiences: dict[str, Callable[[str], Audience | None]] = {}
erasers: dict[str, Callable[[Sequence[str]], None]] = {}
