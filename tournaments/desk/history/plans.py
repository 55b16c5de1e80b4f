"""What differs between two plans, in words."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.labels.terms import MINUTE, describe_terms
from piquet_site.core.tags import moment
from tournaments.domain.plan import Plan
from tournaments.presenters import labels
from tournaments.services.labels import show_points, with_label
from tournaments.services.settings import POINTS, Choice, Duration, Setting, list_settings

#: Settings that read better than their bare values do.
_DESCRIPTIONS: dict[str, Callable[[Plan], Any]] = {
    "format": labels.describe_format,
    "terms": lambda plan: describe_terms(plan.terms),
    "games": labels.describe_match_length,
    "venue": labels.name_venue,
    "interval": lambda plan: plan.interval,
    "round_times": lambda plan: ", ".join(map(moment, plan.round_times)),
    "tie_breaks": lambda plan: ", ".join(map(labels.name_tie_break, plan.tie_breaks)),
}
#: Those that the format's or the matches' description includes.
_INCLUDED = ("rounds", "playoff", "best_of")


def compare_plans(old: Plan, new: Plan) -> tuple[str, str]:
    """Describe the settings that differ: as they were, and as they are."""
    was, now = _describe(old), _describe(new)
    changed = [name for name in now if was[name] != now[name]]
    before, after = ("; ".join(side[name] for name in changed) for side in (was, now))
    return before, after


def _describe(plan: Plan) -> dict[str, str]:
    """Word each setting. The keys are not the labels, which may be alike in some language."""
    lines: dict[str, str] = {}
    for name, setting in list_settings().items():
        if name == "scheme":
            lines |= {
                each: with_label(short, show_points(getattr(plan.scheme, each)))
                for each, (_label, short) in POINTS.items()
            }
        elif name not in _INCLUDED:
            value = (
                _DESCRIPTIONS[name](plan) if name in _DESCRIPTIONS else _read(setting, getattr(plan, name))
            )
            lines[name] = with_label(setting.short or setting.label, _show(value))
    return lines


def _read(setting: Setting, value: Any) -> Any:
    if isinstance(setting, Choice):
        return setting.choices()[value]
    return value // MINUTE if value and isinstance(setting, Duration) else value


def _show(value: Any) -> str:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if isinstance(value, datetime):
        return moment(value)
    return pgettext("a setting's value", "none") if value in (None, "") else str(value)
