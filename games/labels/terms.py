"""Rule sets, house rules and clocks."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.domain.terms import Terms, TimeControl
from games.engine import HOUSE_RULES, Rules
from games.rulesets import find_rule_sets

MINUTE, HOUR, DAY = 60, 3600, 86400

_HOUSE_VALUES = {
    "cut": gettext_lazy("cut for every deal"),
    "alternate": gettext_lazy("take turns"),
    "hand": gettext_lazy("pips of the whole hand"),
    "suit": gettext_lazy("pips of the best suit"),
    "deal": gettext_lazy("all points count"),
    "tricks": gettext_lazy("only the tricks count"),
}


def name_rule_set(rule_set: str) -> str:
    return _(find_rule_sets()[rule_set].label)


def describe_rule_set(rule_set: str) -> str:
    return _(find_rule_sets()[rule_set].summary)


def name_house_value(value: int | str) -> str:
    return str(_HOUSE_VALUES.get(str(value), value))


def describe_house(rules: Rules) -> list[str]:
    """Each house rule that differs from the default: "Target: 150"."""
    return [
        _("%(rule)s: %(value)s") % {"rule": _(HOUSE_RULES[name].label), "value": name_house_value(value)}
        for name, value in rules.house_items
    ]


def describe_clock(clock: TimeControl | None) -> str:
    if clock is None:
        return _("No clock")
    words = {"time": _describe_time(clock.seconds), "increment": _describe_time(clock.increment)}
    if clock.per_move:
        return _("%(time)s a move") % words
    return (_("%(time)s + %(increment)s a move") if clock.increment else _("%(time)s each")) % words


def describe_terms(terms: Terms) -> str:
    """One line: "Classic · Target: 150 · No clock"."""
    return " · ".join(
        [name_rule_set(terms.rule_set), *describe_house(terms.rules), describe_clock(terms.clock)]
    )


def show_clock(ms: int) -> str:
    minutes, seconds = divmod(ms // 1000, 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}" if minutes >= 60 else f"{minutes}:{seconds:02}"


def _describe_time(seconds: int) -> str:
    if seconds % DAY == 0:
        return ngettext("%(count)s day", "%(count)s days", seconds // DAY) % {"count": seconds // DAY}
    if seconds % HOUR == 0 and seconds > 3 * HOUR:
        return _("%(count)s hours") % {"count": seconds // HOUR}
    if seconds % MINUTE == 0:
        return _("%(count)s min") % {"count": seconds // MINUTE}
    return _("%(count)s s") % {"count": seconds}
