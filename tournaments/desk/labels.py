"""Wording that the desk and its History share."""

from collections.abc import Mapping
from typing import TypeVar

from django.utils.translation import gettext as _

from tournaments.domain.plan import Plan
from tournaments.domain.state import Meeting
from tournaments.domain.team_matches import TeamMatch

T = TypeVar("T")


def in_desk_order(match: Meeting, by_seat: tuple[T, T]) -> tuple[T, T]:
    """Put the first team's player or figure first. On every second board that is not the first seat's."""
    return by_seat[::-1] if not isinstance(match, TeamMatch) and match.is_turned else by_seat


def name_meeting(match: Meeting, plan: Plan, names: Mapping[str, object]) -> str:
    """Say where a match is and who plays it. Whole sentences about the match can follow."""
    first, second = (names[player] for player in in_desk_order(match, match.players))
    words = {"round": match.round, "table": match.table, "first": first, "second": second}
    if isinstance(match, TeamMatch):
        return _("Round %(round)s: %(first)s – %(second)s.") % words
    if match.how == "recorded":
        return _("Recorded afterwards: %(first)s – %(second)s.") % words
    if plan.stage.takes_challenges:
        return f"{first} – {second}."
    if not plan.has_rounds:
        return _("Table %(table)s: %(first)s – %(second)s.") % words
    return _("Round %(round)s, table %(table)s: %(first)s – %(second)s.") % words
