"""What a change does to a ladder, for the previews of corrections and rulings."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from tournaments.domain.ladder import list_moved
from tournaments.domain.state import TournamentState


def describe_moves(before: TournamentState, after: TournamentState, names: Mapping[str, object]) -> list[str]:
    return [
        _("%(name)s moves from rung %(old)s to rung %(new)s.")
        % {"name": names[player], "old": old, "new": new}
        for player, old, new in list_moved(before, after)
    ]


def describe_replayed(
    before: TournamentState, after: TournamentState, names: Mapping[str, object]
) -> list[str]:
    """Describe the moves that come of changing an earlier result. A new result's are what was asked for."""
    earlier = before.rungs.steps
    return [] if after.rungs.steps[: len(earlier)] == earlier else describe_moves(before, after, names)
