"""What differs between two plans, in words."""

from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.labels.terms import describe_terms
from piquet_site.core.tags import moment
from tournaments.domain.plan import Plan
from tournaments.presenters import labels
from tournaments.services.labels import show_points

_PACES = {
    "interval": gettext_lazy("after the last result"),
    "times": gettext_lazy("at set times"),
    "manual": gettext_lazy("on the organiser's word"),
}


def compare_plans(old: Plan, new: Plan) -> tuple[str, str]:
    """The settings that differ: as they were, and as they are."""
    was, now = _describe(old), _describe(new)
    changed = [name for name in now if was[name] != now[name]]
    before, after = ("; ".join(f"{name}: {side[name]}" for name in changed) for side in (was, now))
    return before, after


def _describe(plan: Plan) -> dict[str, str]:
    settings = {
        _("Format"): labels.describe_format(plan),
        _("Match for third place"): plan.third_place,
        _("Rules"): describe_terms(plan.terms),
        _("Matches"): labels.describe_match_length(plan),
        _("Played"): labels.name_venue(plan),
        _("Rated"): plan.rated,
        _("Duplicate"): plan.duplicate,
        _("Cap on a board"): plan.board_cap,
        _("Starts"): plan.starts_at,
        _("Ends"): plan.ends_at,
        _("Rounds start"): _PACES[plan.pace],
        _("Seconds between rounds"): plan.interval,
        _("Times of later rounds"): ", ".join(map(moment, plan.round_times)),
        _("Pairings are looked over first"): plan.review,
        _("Minutes a round"): plan.round_length and plan.round_length // 60,
        _("Minutes to come to the table"): plan.appear_within // 60,
        _("Most players"): plan.limit,
        _("Check-in"): plan.check_in,
        _("Points for a win"): show_points(plan.scheme.win),
        _("Points for a draw"): show_points(plan.scheme.draw),
        _("Points for a bye"): show_points(plan.scheme.bye),
        _("Points for a half bye"): show_points(plan.scheme.half_bye),
        _("Tie-breaks"): ", ".join(map(labels.name_tie_break, plan.tie_breaks)),
        _("Cap on a margin"): plan.margin_cap,
    }
    return {name: _show(value) for name, value in settings.items()}


def _show(value: Any) -> str:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if isinstance(value, datetime):
        return moment(value)
    return _("none") if value in (None, "") else str(value)
