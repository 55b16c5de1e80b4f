"""How a service writes to a tournament, and who may."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from accounts.models import Player, User
from games.eventlog import store
from piquet_site.core.errors import Conflict, Forbidden
from tournaments.domain.evolve import TOURNAMENT
from tournaments.domain.matches import Match
from tournaments.domain.state import TournamentState

from . import games, notices
from .advance import TournamentWriter, bring_up_to_date, move_on

#: Who acts: a login, a player who has only a personal code, or the system.
Actor = User | Player | None


def player_id_of(by: Actor) -> str:
    return "" if by is None else by.player_id if isinstance(by, User) else by.id


@contextmanager
def write_tournament(tournament_id: str, by: Actor) -> Iterator[TournamentWriter]:
    """Run a service's own events between the two halves of `advance`. With no user, the system acts."""
    with store.write(TOURNAMENT, tournament_id, actor=player_id_of(by)) as writer:
        bring_up_to_date(writer)
        yield writer
        move_on(writer)
        notices.tell_of_changes(writer)


@contextmanager
def direct(tournament_id: str, by: User | None) -> Iterator[TournamentWriter]:
    """Write as `write_tournament` does, refusing anybody but an organiser or this tournament's director."""
    with write_tournament(tournament_id, by) as writer:
        if by:
            require_director(writer.state, by)
        if writer.state.cancelled:
            raise Conflict("over", _("This tournament was cancelled."))
        yield writer


def may_direct(t: TournamentState, user: Actor) -> bool:
    return isinstance(user, User) and (user.is_organiser or user.player_id in t.directors)


def require_self_or_desk(t: TournamentState, player_ids: Collection[str], by: Actor) -> bool:
    """Refuse anybody but these players and the desk, and say whether it is the desk that acts."""
    desk = by is None or may_direct(t, by)
    if not desk and player_id_of(by) not in player_ids:
        raise Forbidden("not-yours", _("You can do this only for yourself."))
    if t.status in ("finished", "cancelled"):
        raise Conflict("over", _("This tournament is over."))
    return desk


def require_director(t: TournamentState, user: User) -> None:
    if not may_direct(t, user):
        raise Forbidden("directors-only", _("Only an organiser or this tournament's director may do this."))


def require_neutral(writer: TournamentWriter, match: Match) -> None:
    """Refuse a director's decision on their own match, if it was played online or is disputed."""
    if writer.actor in match.players and games.needs_ruling(match):
        raise Conflict("own-game", _("Another director must decide your own match."))
