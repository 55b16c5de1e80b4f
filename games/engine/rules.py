"""The house rules, and how they are applied to a rule set."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from games.rulesets import Rules, find_rule_sets
from piquet_site.core.translatable import gettext_noop

from .errors import RulesError

RULES_VERSION = 1

RULE_SETS: Mapping[str, Rules] = {name: each.rules for name, each in find_rule_sets().items()}


@dataclass(frozen=True, slots=True)
class HouseRule:
    """One house rule. `values` is a range of numbers or a few choices; the texts are for gettext."""

    name: str
    default: int | str | None
    values: range | tuple[int | str, ...]
    label: str
    help: str

    @property
    def rule_sets(self) -> tuple[str, ...]:
        """The names of the rule sets that allow it."""
        return tuple(
            name for name, each in find_rule_sets().items() if self.name in (*each.house_rules, "deals")
        )

    def find_usual(self, rule_set: str) -> int | str | None:
        """Give the value that leaves this rule set as it is."""
        return None if self.default is None else getattr(RULE_SETS[rule_set], self.name)


HOUSE_RULES: Mapping[str, HouseRule] = {
    rule.name: rule
    for rule in (
        HouseRule(
            "target",
            100,
            range(50, 501),
            gettext_noop("Target"),
            gettext_noop("The total that wins the game."),
        ),
        HouseRule(
            "dealer",
            "cut",
            ("cut", "alternate"),
            gettext_noop("Dealer"),
            gettext_noop("Cut before every deal, or take turns after the first."),
        ),
        HouseRule(
            "set_of_three",
            13,
            (13, 3),
            gettext_noop("Set of three"),
            gettext_noop("The points for three cards of a rank."),
        ),
        HouseRule(
            "capet",
            60,
            (60, 40),
            gettext_noop("Capet"),
            gettext_noop("The points for winning all twelve tricks."),
        ),
        HouseRule(
            "ruff",
            "hand",
            ("hand", "suit"),
            gettext_noop("Ruff"),
            gettext_noop("Score the pips of the whole hand, or of the best suit with 5 rounding up."),
        ),
        HouseRule(
            "pique",
            "deal",
            ("deal", "tricks"),
            gettext_noop("Pique"),
            gettext_noop("Count all the points of the deal toward a pique, or only those of the tricks."),
        ),
        HouseRule(
            "deals",
            None,
            range(1, 25),
            gettext_noop("Deals"),
            gettext_noop("Play exactly so many deals, with no target. The higher total wins."),
        ),
    )
}


def make_rules(name: str, house: Mapping[str, object] | None = None) -> Rules:
    """Apply house rules to the named rule set. A value of None means the default."""
    if name not in RULE_SETS:
        raise RulesError(
            gettext_noop("There is no rule set called “%(name)s”. Choose from %(choices)s."),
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
            raise RulesError(gettext_noop("A game has a target or a number of deals, not both."))
        changes.update(target=None, extra_deals=0, value="single")
    return replace(RULE_SETS[name], house_items=house_items, **changes) if changes else RULE_SETS[name]


def _check(rule_set: str, name: str, value: object) -> int | str:
    rule = HOUSE_RULES.get(name)
    if rule is None:
        raise RulesError(
            gettext_noop("There is no house rule called “%(name)s”. Choose from %(choices)s."),
            name=name,
            choices=", ".join(key for key, known in HOUSE_RULES.items() if rule_set in known.rule_sets),
        )
    if rule_set not in rule.rule_sets:
        raise RulesError(
            gettext_noop("The house rule “%(name)s” does not apply to %(rules)s."), name=name, rules=rule_set
        )
    if isinstance(value, int | str) and not isinstance(value, bool) and value in rule.values:
        return value
    if isinstance(rule.values, range):
        raise RulesError(
            gettext_noop("The house rule “%(name)s” must be a whole number from %(least)s to %(most)s."),
            name=name,
            least=rule.values[0],
            most=rule.values[-1],
        )
    raise RulesError(
        gettext_noop("The house rule “%(name)s” must be one of %(choices)s."),
        name=name,
        choices=", ".join(map(str, rule.values)),
    )
