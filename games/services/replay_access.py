"""Who may see a game's history and its hidden cards. The replay, the audit and every export ask here."""

import math
from collections.abc import Iterator

from django.utils.translation import gettext as _

from accounts.models import Player, User
from accounts.players.services import records_of
from accounts.registries import HiddenHand
from accounts.signin.models import login_of
from games.domain.play import GAME
from games.domain.state import GameState
from games.eventlog import store
from games.models import Game
from piquet_site.core.errors import Forbidden

from . import contexts, dispute_access
from .seats import require_may_watch


def find_last_shown(game: GameState, user: User | None) -> float:
    """Find the last event at which this person may see the hidden cards. Later ones are seen as by a spectator.

    Raises `Forbidden` if the person may see none of the game's history.
    """
    is_director = dispute_access.is_director(game, user)
    if not is_director:
        require_may_watch(game, user)
    if game.outcome:
        return math.inf
    if user is None or not is_director:
        raise _still_hidden()
    if dispute_access.refuse_look(game, user):
        return 0
    looks = [look for case in game.disputes.open_cases for look in case.looks if look.by == user.player_id]
    return max((look.sequence for look in looks), default=0)


def load_whole(game_id: str, user: User | None) -> GameState:
    """Load the game, if this person may see all of it."""
    game = load_exportable(game_id, user)
    if game.outcome is None:
        raise _still_hidden()
    return game


def load_exportable(game_id: str, user: User | None) -> GameState:
    """Load the game, if this person may have its receipts and audit file. These end where it was reopened."""
    game = store.load(GAME, game_id)
    if not dispute_access.is_director(game, user):
        require_may_watch(game, user)
    if game.closing is None:
        raise _still_hidden()
    return game


def _still_hidden() -> Forbidden:
    return Forbidden("not-over", _("A game's replay and files open when it is over."))


def find_hidden_hands(player: Player, onlooker: Player) -> Iterator[HiddenHand]:
    """Find the hidden cards that `onlooker` would learn by getting into the player's account."""
    records, login = records_of(onlooker), login_of(onlooker)
    for row in Game.objects.of(player.id).unfinished().filter(paper=False).with_players():
        if row.context == contexts.CASUAL and any(each.bot for each in row.players):
            continue  # Practice, which may lie unfinished for ever.
        game, (context, key) = store.load(GAME, row.id), contexts.find(row.context)
        is_rival = any(each in game.setup.players or context.competes(key, each) for each in records)
        may_look = (
            login and dispute_access.is_director(game, login) and not dispute_access.refuse_look(game, login)
        )
        if is_rival or not (may_look or row.status == Game.Status.WAITING):
            yield HiddenHand(str(row), is_rival)
