"""Who may read a dispute, rule on it, and look at the cards."""

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.players.services import records_of
from games.domain.state import GameState
from piquet_site.core.errors import Forbidden, Refusal

from . import contexts


def runs_event(game: GameState, user: User | None) -> bool:
    """Say whether this is an organiser, or a director of the game's event. Either may be playing in the game."""
    context, key = contexts.find(game.setup.context)
    return user is not None and user.is_active and (user.is_organiser or context.directs(key, user.player_id))


def is_director(game: GameState, user: User | None) -> bool:
    """Say whether this person may audit the game and rule on it."""
    if user is None or user.player_id in game.setup.players or plays_the_same_boards(game, user):
        return False
    appointed = runs_event(game, user) or bool(_list_named_disputes(game, user))
    return appointed and set(records_of(user.player)).isdisjoint(game.setup.players)


def _list_named_disputes(game: GameState, user: User) -> list[int]:
    return [case.number for case in game.disputes.open_cases if case.director == user.player_id]


def require_director(game: GameState, user: User | None) -> None:
    _refuse_if_same_boards(game, user)
    if user and user.player_id in game.setup.players:
        raise Forbidden("own-game", _("Nobody rules on their own game. Name another member as its director."))
    if not is_director(game, user):
        raise Forbidden("directors-only", _("Only a director of this game may do this."))


def require_director_of(game: GameState, user: User, dispute: int | None) -> None:
    """Require a director. A member who was named for one dispute may act in that one alone."""
    require_director(game, user)
    if not runs_event(game, user) and dispute not in _list_named_disputes(game, user):
        raise Forbidden("other-dispute", _("You may act only in the dispute for which you were named."))


def refuse_look(game: GameState, user: User) -> Refusal | None:
    """Give the reason why a director may not look at the hidden cards, if there is one."""
    if _competes(game, user):
        return Forbidden(
            "competitor",
            _("You are playing in this event, so you may not see its hidden cards. Name another director."),
        )
    if user.is_handed_over_since(game.created_at):
        return Forbidden(
            "handed-over",
            _(
                "Your login or your role is newer than this game, so you may not see its hidden cards. "
                "Name another director."
            ),
        )
    if not game.disputes.open_cases:
        return Forbidden("no-dispute", _("The cards of a running game are shown only during a dispute."))
    return None


def list_disputes_to_rule(game: GameState, user: User | None) -> list[int]:
    """List the open disputes on which this person may rule."""
    if user is None or not is_director(game, user):
        return []
    everything = [case.number for case in game.disputes.open_cases]
    return everything if runs_event(game, user) else _list_named_disputes(game, user)


def require_reader(game: GameState, user: User) -> None:
    """Require a player of the game, or somebody who directs or directed one of its disputes."""
    _refuse_if_same_boards(game, user)
    named = [case.director for case in game.disputes.cases]
    if user.player_id not in (*game.setup.players, *named) and not runs_event(game, user):
        raise Forbidden("not-your-dispute", _("A dispute is between the players and their director."))


def _competes(game: GameState, user: User) -> bool:
    context, key = contexts.find(game.setup.context)
    return any(context.competes(key, record) for record in records_of(user.player))


def plays_the_same_boards(game: GameState, user: User) -> bool:
    """Say whether this person plays these duplicate boards elsewhere. Even a score would tell them too much."""
    return game.boards_are_secret and user.player_id not in game.setup.players and _competes(game, user)


def _refuse_if_same_boards(game: GameState, user: User | None) -> None:
    if user and plays_the_same_boards(game, user):
        raise Forbidden(
            "boards-in-play",
            _("You are playing in this round, so another director must handle this dispute."),
        )
