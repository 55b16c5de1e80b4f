"""Who may hear a dispute, and who may see the hidden cards of a running game."""

from django.utils.translation import gettext as _

from accounts.models import User
from games.play import contexts
from games.play.state import GameState
from piquet_base.errors import Forbidden, Refusal


def runs_event(game: GameState, user: User | None) -> bool:
    """An organiser, or the director of the game's event. Either may be playing in the game."""
    context, key = contexts.find(game.setup.context)
    return user is not None and user.is_active and (user.is_organiser or context.directs(key, user.player_id))


def is_director(game: GameState, user: User | None) -> bool:
    """Whether this person may audit the game and rule on it."""
    if user is None or user.player_id in game.setup.players:
        return False
    return runs_event(game, user) or bool(disputes_named_for(game, user))


def disputes_named_for(game: GameState, user: User) -> list[int]:
    return [case.number for case in game.docket.open_cases if case.director == user.player_id]


def require_director(game: GameState, user: User | None) -> None:
    if user and user.player_id in game.setup.players:
        raise Forbidden("own-game", _("Nobody rules on their own game. Name another member as its director."))
    if not is_director(game, user):
        raise Forbidden("directors-only", _("Only a director of this game may do this."))


def require_hearing(game: GameState, user: User, dispute: int | None) -> None:
    """A member who was named for one dispute has a say in that one alone."""
    require_director(game, user)
    if not runs_event(game, user) and dispute not in disputes_named_for(game, user):
        raise Forbidden("other-dispute", _("You may act only in the dispute for which you were named."))


def refuse_look(game: GameState, user: User) -> Refusal | None:
    """Why a director may not look at the hidden cards, if there is a reason."""
    context, key = contexts.find(game.setup.context)
    if context.competes(key, user.player_id):
        return Forbidden(
            "competitor",
            _("You are playing in this event, so you may not see its hidden cards. Name another director."),
        )
    if not game.docket.open_cases:
        return Forbidden("no-dispute", _("The cards of a running game are shown only during a dispute."))
    return None


def seen_until(game: GameState, user: User | None) -> int:
    """The last event of a running game at which this person may see its cards; 0 for none."""
    if user is None or not is_director(game, user) or refuse_look(game, user):
        return 0
    looks = [look for case in game.docket.open_cases for look in case.looks if look.by == user.player_id]
    return max((look.sequence for look in looks), default=0)
