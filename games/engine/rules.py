"""The house rules, and how they are applied to a rule set."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from games.rulesets import Rules, find_rule_sets
from piquet_site.core.translatable import gettext_noop as _

from .errors import RulesError

RULES_VERSION = 1

RULE_SETS: Mapping[str, Rules] = {name: each.rules for name, each in find_rule_sets().items()}


@dataclass(frozen=True, slots=True)
class HouseRule:
    """One house rule. `values` is a range of numbers or a few choices; the texts are for gettext."""

    name: str
    default: int | str | None
    values: range | tuple[int | str, ...]
    rule_sets: tuple[str, ...]
    label: str
    help: str

    def find_usual(self, rule_set: str) -> int | str | None:
        """Give the value that leaves this rule set as it is."""
        return None if self.default is None else getattr(RULE_SETS[rule_set], self.name)


# Each house rule's default and its possible values, then its label and help.
_VALUES: dict[str, tuple[int | str | None, range | tuple[int | str, ...]]] = {
    "target": (100, range(50, 501)),
    "dealer": ("cut", ("cut", "alternate")),
    "set_of_three": (13, (13, 3)),
    "capet": (60, (60, 40)),
    "ruff": ("hand", ("hand", "suit")),
    "pique": ("deal", ("deal", "tricks")),
    "deals": (None, range(1, 25)),
}
_TEXTS = {
    "target": (_("Target"), _("The total that wins the game.")),
    "dealer": (_("Dealer"), _("Cut before every deal, or take turns after the first.")),
    "set_of_three": (_("Set of three"), _("The points for three cards of a rank.")),
    "capet": (_("Capet"), _("The points for winning all twelve tricks.")),
    "ruff": (_("Ruff"), _("Score the pips of the whole hand, or of the best suit with 5 rounding up.")),
    "pique": (_("Pique"), _("Count all the points of the deal toward a pique, or only those of the tricks.")),
    "deals": (_("Deals"), _("Play exactly so many deals, with no target. The higher total wins.")),
}


def _list_allowing(house_rule: str) -> tuple[str, ...]:
    """Name the rule sets that allow a house rule. All of them allow "deals"."""
    return tuple(
        name for name, each in find_rule_sets().items() if house_rule in (*each.house_rules, "deals")
    )


HOUSE_RULES: Mapping[str, HouseRule] = {
    name: HouseRule(name, default, values, _list_allowing(name), *_TEXTS[name])
    for name, (default, values) in _VALUES.items()
}


def make_rules(name: str, house: Mapping[str, object] | None = None) -> Rules:
    """Apply house rules to the named rule set. A value of None means the default."""
    if name not in RULE_SETS:
        raise RulesError(
            _("There is no rule set called “%(name)s”. Choose from %(choices)s."),
            name=name,
            choices=", ".join(RULE_SETS),
        )
    given = {key: _check(name, key, value) for key, value in (house or {}).items() if value is not None}
    changes: dict[str, Any] = {
        key: given[key]
        for key, rule in HOUSE_RULES.items()
        if key in given and given[key] != rule.find_usual(name)
    }
    house_items = tuple(changes.items())
    if "deals" in changes:
        if "target" in changes:
            raise RulesError(_("A game has a target or a number of deals, not both."))
        changes.update(target=None, extra_deals=0, value="single")
    return replace(RULE_SETS[name], house_items=house_items, **changes) if changes else RULE_SETS[name]


def _check(rule_set: str, name: str, value: object) -> int | str:
    rule = HOUSE_RULES.get(name)
    if rule is None:
        raise RulesError(
            _("There is no house rule called “%(name)s”. Choose from %(choices)s."),
            name=name,
            choices=", ".join(key for key, known in HOUSE_RULES.items() if rule_set in known.rule_sets),
        )
    if rule_set not in rule.rule_sets:
        raise RulesError(
            _("The house rule “%(name)s” does not apply to %(rules)s."), name=name, rules=rule_set
        )
    if isinstance(value, int | str) and not isinstance(value, bool) and value in rule.values:
        return value
    if isinstance(rule.values, range):
        raise RulesError(
            _("The house rule “%(name)s” must be a whole number from %(least)s to %(most)s."),
            name=name,
            least=rule.values[0],
            most=rule.values[-1],
        )
    raise RulesError(
        _("The house rule “%(name)s” must be one of %(choices)s."),
        name=name,
        choices=", ".join(map(str, rule.values)),
    )
