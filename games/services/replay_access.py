"""Who may see a game's history and its hidden cards. The replay, the audit and every export ask here."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from accounts.models import User
from games.domain.play import GAME
from games.domain.state import GameState
from games.eventlog import store
from piquet_site.core.errors import Forbidden

from . import dispute_access
from .seats import require_may_watch


@dataclass(frozen=True)
class Sight:
    """How much of a game's history one person may see."""

    #: Every card, hash and seed.
    is_whole: bool
    #: If not, the last event at which hidden cards are shown. Later ones are seen as by a spectator.
    cards_until: int = 0

    def shows_cards_at(self, sequence: int) -> bool:
        return self.is_whole or sequence <= self.cards_until


def find_sight(game: GameState, user: User | None) -> Sight:
    """Find what this person may see of the game's history. Raises `Forbidden` if that is nothing."""
    is_director = dispute_access.is_director(game, user)
    if not is_director:
        require_may_watch(game, user)
    if game.outcome:
        return Sight(is_whole=True)
    if user is None or not is_director:
        raise _still_hidden()
    if dispute_access.refuse_look(game, user):
        return Sight(is_whole=False)
    looks = [look for case in game.disputes.open_cases for look in case.looks if look.by == user.player_id]
    return Sight(is_whole=False, cards_until=max((look.sequence for look in looks), default=0))


def load_whole(game_id: str, user: User | None) -> GameState:
    """Load the game, if this person may see all of it."""
    game = store.load(GAME, game_id)
    if not find_sight(game, user).is_whole:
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
