"""A stage's groups. Where it has none, each list here is empty."""

from django.utils.translation import gettext as _

from tournaments.domain.stages import list_groups
from tournaments.domain.state import TournamentState
from tournaments.services.entrants import Entrant
from tournaments.services.labels import name_groups

from .labels import Entrants, Texts


def label_group(name: str) -> str:
    """Write "Group A". An import's own name may be whole already, such as "North" or "Pool 2"."""
    return _("Group %s") % name if len(name) <= 2 else name


def label_groups(t: TournamentState, texts: Texts = None) -> dict[int, str]:
    return {number: label_group(name) for number, name in name_groups(t, texts).items()}


def list_drawn_groups(t: TournamentState, players: Entrants) -> list[tuple[str, list[Entrant]]]:
    """List each group's name and members: as they began, or as they would begin now."""
    labels = label_groups(t)
    return [(labels[n], [players[each] for each in group]) for n, group in enumerate(list_groups(t), 1)]


def find_group_labels(t: TournamentState, texts: Texts = None) -> dict[str, str]:
    """Name each entrant's group, by the entrant's id."""
    labels, groups = label_groups(t, texts), list_groups(t)
    return {member: labels[number] for number, group in enumerate(groups, 1) for member in group}
