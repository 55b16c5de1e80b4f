"""Finding a game: who is online, what is on offer, what can be watched, and the one-tap presets."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from msgspec.structs import replace

from accounts.models import Player
from accounts.talk.silences import find_blocked
from games.domain.play import GAME
from games.domain.terms import TimeControl
from games.eventlog import store
from games.labels.terms import DAY, MINUTE
from games.models import Challenge, Game
from piquet_site.core import live, presence
from piquet_site.core.errors import Forbidden
from piquet_site.core.transactions import writing

from . import challenges, contexts
from .seats import require_may_watch
from .usual_terms import usual_terms

#: For this long after making a challenge, its author is taken to be waiting for it.
FRESH = timedelta(minutes=2)
MOST_LISTED, MOST_GAMES = 60, 8
#: Arrivals are not announced, so pages ask again: after this long, or longer to keep to this rate in all.
REFRESH_SECONDS, REFRESHES_A_SECOND = 10, 20


@dataclass(frozen=True)
class Preset:
    name: StrOrPromise
    time: StrOrPromise
    detail: StrOrPromise
    clock: TimeControl


PRESETS = {
    "fast": Preset(_("Fast"), _("5 min"), _("+ 3 s a move"), TimeControl(5 * MINUTE, 3)),
    "steady": Preset(_("Steady"), _("10 min"), _("+ 5 s a move"), TimeControl(10 * MINUTE, 5)),
    "slow": Preset(_("Slow"), _("2 days"), _("a move"), TimeControl(2 * DAY, per_move=True)),
}


@dataclass(frozen=True)
class Lobby:
    """The same for every member."""

    online: list[Player]
    #: Including those past `MOST_LISTED`.
    online_count: int
    challenges: list[Challenge]
    games: list[Game]

    @property
    def refresh_seconds(self) -> int:
        return max(REFRESH_SECONDS, self.online_count // REFRESHES_A_SECOND)


def read_lobby() -> Lobby:
    present = presence.who_is_online()
    shown = challenges.list_other_members().filter(id__in=present, appears_offline=False)
    return Lobby(list(shown[:MOST_LISTED]), shown.count(), _list_offers(present)[:MOST_LISTED], _list_games())


def is_fresh(offer: Challenge) -> bool:
    return timezone.now() - offer.created_at < FRESH


def play_preset(player: Player, key: str) -> Challenge:
    """Take the oldest open challenge on a preset's terms, or else post one."""
    terms = replace(usual_terms(), clock=PRESETS[key].clock)
    with challenges.lock_challenges():
        left_out = find_blocked(player.id) | {player.id}
        for offer in reversed(_list_offers(presence.who_is_online())):
            if offer.terms == terms and offer.rated and offer.challenger_id not in left_out:
                return challenges.accept(offer.id, player.id)
        return challenges.offer_game(player, Challenge.Audience.LOBBY, terms, rated=True)


def set_appears_offline(player: Player, wanted: bool) -> None:
    with writing():
        player.appears_offline = wanted
        player.save(update_fields=["appears_offline"])
        live.announce(challenges.LOBBY_TOPIC)


def _list_offers(present: Collection[str]) -> list[Challenge]:
    """List open challenges, newest first, but no quick one whose author has gone: its taker would wait alone."""
    offers = Challenge.objects.in_lobby()
    return [
        each for each in offers if each.challenger_id in present or is_fresh(each) or not each.terms.is_quick
    ]


def _list_games() -> list[Game]:
    running = Game.objects.filter(status=Game.Status.PLAYING, paper=False, first__bot="", second__bot="")
    games = list(running.with_players().order_by("-started_at", "id")[:MOST_LISTED])
    # An event's running tables are all open to spectators, or none is.
    samples = {game.context: game.id for game in games if game.context != contexts.CASUAL}
    closed = {context for context, game_id in samples.items() if not _may_be_watched(game_id)}
    return [game for game in games if game.context not in closed][:MOST_GAMES]


def _may_be_watched(game_id: str) -> bool:
    try:
        require_may_watch(store.load(GAME, game_id), None)
    except Forbidden:
        return False
    return True
