"""What a rule set is made of. Each module in this package defines one, as `RULE_SET`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Literal, NamedTuple, TypeAlias

from accounts.ratings.model import Parameters

#: Also the rules of every record and stored event that names none, so it cannot change.
DEFAULT_RULE_SET = "classic"

#: Shuffles start from this order.
PACK_OF_36 = tuple(rank + suit for suit in "SHDC" for rank in "AKQJT9876")
PACK_OF_32 = tuple(card for card in PACK_OF_36 if card[0] != "6")


@dataclass(frozen=True, slots=True)
class Rules:
    """A rule set with its house rules applied. Make one with `engine.make_rules`."""

    name: str
    pack: tuple[str, ...]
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
        return len(self.pack) - 24  # Two hands of twelve are dealt.


class Heading(NamedTuple):
    heading: str


class Picture(NamedTuple):
    """Some cards, written as "AS KS QS", above a caption."""

    cards: str
    caption: str


class Example(NamedTuple):
    """Some cards, shown with what they score in one part of the calls."""

    part: Literal["ruff", "sequences", "sets"]
    cards: str


class Wins(NamedTuple):
    """Some final totals, each shown with what that win is worth."""

    totals: list[tuple[int, int]]


#: A string is a paragraph of HTML, in which `%(target)s` stands for the target.
Section: TypeAlias = tuple[str | Heading | Picture | Example | Wins, ...]


@dataclass(frozen=True, kw_only=True)
class Page:
    """The text of a rules page. Its `template` adds what several pages share."""

    template: str = "games/learn/rule_set.html"
    lead: str
    deal: Section = ()
    exchange: Section = ()
    calls: Section = ()
    pique: Section = ()
    game: Section = ()
    sources: Section = ()
    #: Each unclear rule in the sources, and how we read it.
    readings: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True, kw_only=True)
class RuleSet:
    """All that the site knows of one rule set. Texts are in English, marked with `gettext_noop`."""

    rules: Rules
    #: The names of the `engine.HOUSE_RULES` that may be chosen, besides "deals", which always may.
    house_rules: tuple[str, ...] = ()
    #: Lower numbers are listed first.
    order: int
    label: str
    summary: str
    #: Its own words for any of the terms in `games.labels.vocabulary`.
    vocabulary: Mapping[str, str] = field(default_factory=dict)
    #: From `tests/benchmarks/fit_ratings.py`. If they change, raise `accounts.ratings.parameters.VERSION`.
    rating: Parameters
    #: The mean number of deals in a game, against which ratings weigh a longer or shorter one.
    usual_deals: float
    page: Page
    #: The record of one deal: the rules page's worked deal, and the scoring page's example.
    sample: str


@cache
def find_rule_sets() -> Mapping[str, RuleSet]:
    """Load every rule set in this package, by name and in order."""
    found = [import_module(f"{__name__}.{module.name}").RULE_SET for module in iter_modules(__path__)]
    return {each.rules.name: each for each in sorted(found, key=lambda each: each.order)}
