"""Moving players between groups before round 1."""

from django.utils.translation import gettext as _

from accounts.models import User
from piquet_site.core.errors import Conflict, NotFound, Refusal
from tournaments.domain import events as e
from tournaments.domain.stages import list_groups
from tournaments.domain.state import TournamentState

from .writing import direct


def move_to_group(
    tournament_id: str, player_id: str, group: int, *, by: User | None, swap_with: str = ""
) -> None:
    """Move a player to a group, numbered from 1, perhaps in exchange for one who is there.

    Everybody else stays where they are shown, and later entrants join the smallest group.
    """
    with direct(tournament_id, by) as writer:
        t = writer.state
        _require_unpublished(t)
        groups = list_groups(t)
        index_of = {player: index for index, players in enumerate(groups) for player in players}
        if not 1 <= group <= len(groups):
            raise NotFound("no-such-group", _("There is no such group."))
        if player_id not in index_of:
            raise NotFound("not-entered", _("That player is in no group."))
        old = index_of[player_id]
        if old == group - 1:
            return
        if swap_with and swap_with not in groups[group - 1]:
            raise Conflict("not-in-group", _("The player to swap with is not in that group."))
        least = max(2, t.plan.qualify)
        if not swap_with and len(groups[old]) <= least:
            problem = _("Every group needs at least %d entrants. Swap this one with another instead.")
            raise Refusal("group-too-small", problem % least)
        index_of |= {player_id: group - 1} | ({swap_with: old} if swap_with else {})
        arranged = (tuple(player for player in index_of if index_of[player] == n) for n in range(len(groups)))
        writer.append(e.GroupsArranged(tuple(arranged)))


def reset_groups(tournament_id: str, *, by: User | None) -> None:
    """Fill the groups by rating again."""
    with direct(tournament_id, by) as writer:
        _require_unpublished(writer.state)
        if writer.state.arranged_groups:
            writer.append(e.GroupsArranged(()))


def _require_unpublished(t: TournamentState) -> None:
    if not t.plan.stage.has_groups:
        raise Conflict("no-groups", _("This tournament has no groups."))
    if t.rounds:
        raise Conflict("begun", _("Round 1 is published, so the groups cannot change. Take it back first."))
