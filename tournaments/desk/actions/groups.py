"""Arranging the groups before round 1."""

from django.utils.translation import gettext as _
from rest_framework import serializers as s

from piquet_site.core import ids
from tournaments.desk import subjects
from tournaments.desk.access import Desk
from tournaments.services import groups
from tournaments.services.labels import name_groups

from .base import CheckedAction, number_field, player_field


class MoveToGroup(CheckedAction):
    """Move a player or a team to another group before round 1, perhaps in exchange for one who is there."""

    subject = subjects.of_groups
    player = player_field()
    group = number_field(help_text="Counted from 1.")
    swap_with = s.CharField(
        max_length=ids.LENGTH, allow_blank=True, default="", help_text="One of that group."
    )

    def perform(self, desk: Desk, player: str, group: int, swap_with: str) -> str:
        groups.move_to_group(desk.t.id, player, group, by=desk.user, swap_with=swap_with)
        words = {"name": desk.players[player], "group": name_groups(desk.t)[group]}
        return _("%(name)s is in group %(group)s.") % words


class ResetGroups(CheckedAction):
    """Fill the groups by rating again."""

    subject = subjects.of_groups

    def perform(self, desk: Desk) -> None:
        groups.reset_groups(desk.t.id, by=desk.user)
