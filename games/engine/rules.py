"""The rule sets and house rules: a table of values and a few named differences."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

from .cards import HAND_SIZE, PACK_OF_32, PACK_OF_36, Cards
from .errors import RulesError, gettext_noop

RULES_VERSION = 1


@dataclass(frozen=True, slots=True)
class Rules:
    """A rule set with its house rules applied. Make one with `make_rules`."""

    name: str
    pack: Cards
    # The game ends at `target` or after `deals`; exactly one is set.
    target: int | None
    deals: int | None
    extra_deals: int
    value: Literal["single", "double", "rubicon"]
    dealer: Literal["cut", "alternate"]
    elder_most: int
    younger_least: int
    # A blank scores when it is declared, by either player, rather than after elder's exchange.
    blank_at_once: bool
    # Elder sees what he leaves of his share, and younger may turn up the rest.
    stock_is_seen: bool
    # Calls are decisions, and younger's score is hidden until elder has led.
    sinking: bool
    ruff: Literal["hand", "suit", "cards"]
    set_of_three: int
    # Every lead scores, and a trick only for winning the other's lead.
    every_lead_scores: bool
    capet: int
    pique: Literal["deal", "tricks"]
    # A pique must be declared, and the cards and capet count toward it.
    pique_is_declared: bool
    house_items: tuple[tuple[str, int | str], ...] = ()

    @property
    def house(self) -> dict[str, int | str]:
        """The house rules that differ from the default."""
        return dict(self.house_items)

    @property
    def stock_size(self) -> int:
        return len(self.pack) - 2 * HAND_SIZE


_CLASSIC = Rules(
    name="classic",
    pack=PACK_OF_36,
    target=100,
    deals=None,
    extra_deals=0,
    value="single",
    dealer="cut",
    elder_most=8,
    younger_least=1,
    blank_at_once=False,
    stock_is_seen=False,
    sinking=False,
    ruff="hand",
    set_of_three=13,
    every_lead_scores=False,
    capet=60,
    pique="deal",
    pique_is_declared=True,
)
_RUBICON = Rules(
    name="rubicon",
    pack=PACK_OF_32,
    target=None,
    deals=6,
    extra_deals=2,
    value="rubicon",
    dealer="alternate",
    elder_most=5,
    younger_least=1,
    blank_at_once=True,
    stock_is_seen=True,
    sinking=True,
    ruff="cards",
    set_of_three=3,
    every_lead_scores=True,
    capet=40,
    pique="deal",
    pique_is_declared=False,
)
_AU_CENT = replace(
    _RUBICON, name="au-cent", target=100, deals=None, extra_deals=0, value="double", younger_least=0
)

RULE_SETS: Mapping[str, Rules] = {rules.name: rules for rules in (_CLASSIC, _RUBICON, _AU_CENT)}


@dataclass(frozen=True, slots=True)
class HouseRule:
    """One house rule. `values` is a range of numbers or a few choices; the texts are for gettext."""

    name: str
    default: int | str | None
    values: range | tuple[int | str, ...]
    rule_sets: tuple[str, ...]
    label: str
    help: str


HOUSE_RULES: Mapping[str, HouseRule] = {
    rule.name: rule
    for rule in (
        HouseRule(
            "target",
            100,
            range(50, 501),
            ("classic", "au-cent"),
            gettext_noop("Target"),
            gettext_noop("The total that wins the game."),
        ),
        HouseRule(
            "dealer",
            "cut",
            ("cut", "alternate"),
            ("classic",),
            gettext_noop("Dealer"),
            gettext_noop("Cut before every deal, or take turns after the first."),
        ),
        HouseRule(
            "set_of_three",
            13,
            (13, 3),
            ("classic",),
            gettext_noop("Set of three"),
            gettext_noop("The points for three cards of a rank."),
        ),
        HouseRule(
            "capet",
            60,
            (60, 40),
            ("classic",),
            gettext_noop("Capet"),
            gettext_noop("The points for winning all twelve tricks."),
        ),
        HouseRule(
            "ruff",
            "hand",
            ("hand", "suit"),
            ("classic",),
            gettext_noop("Ruff"),
            gettext_noop("Score the pips of the whole hand, or of the best suit with 5 rounding up."),
        ),
        HouseRule(
            "pique",
            "deal",
            ("deal", "tricks"),
            ("classic",),
            gettext_noop("Pique"),
            gettext_noop("Count all the points of the deal toward a pique, or only those of the tricks."),
        ),
        HouseRule(
            "deals",
            None,
            range(1, 25),
            tuple(RULE_SETS),
            gettext_noop("Deals"),
            gettext_noop("Play exactly so many deals, with no target. The higher total wins."),
        ),
    )
}


def make_rules(name: str, house: Mapping[str, object] | None = None) -> Rules:
    """The named rule set with these house rules. A value of None means the default."""
    if name not in RULE_SETS:
        raise RulesError(
            gettext_noop("There is no rule set called “%(name)s”. Choose from %(choices)s."),
            name=name,
            choices=", ".join(RULE_SETS),
        )
    given = {key: _check(name, key, value) for key, value in (house or {}).items() if value is not None}
    changes: dict[str, Any] = {
        key: given[key] for key, rule in HOUSE_RULES.items() if given.get(key, rule.default) != rule.default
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
