"""The game's terms. A rule set may have its own words for them."""

from typing import TypeAlias

from django.utils.translation import gettext, gettext_noop

from games.engine import Rules
from games.rulesets import find_rule_sets

#: The players' names, by seat.
Names: TypeAlias = tuple[str, str]

TERMS = {
    "blank": gettext_noop("Blank"),
    "declare_blank": gettext_noop("Declare a blank"),
    "ruff": gettext_noop("Ruff"),
    "sequences": gettext_noop("Sequences"),
    "sets": gettext_noop("Sets"),
    "tricks": gettext_noop("Tricks"),
    "cards": gettext_noop("The cards"),
    "capet": gettext_noop("Capet"),
    "pique": gettext_noop("Pique"),
    "repique": gettext_noop("Repique"),
    "stock": gettext_noop("Stock"),
}


def name_term(rules: Rules, term: str) -> str:
    """Give this rule set's word for one of the terms above."""
    return gettext(find_rule_sets()[rules.name].vocabulary.get(term, TERMS[term]))


def name_role(*, elder: bool) -> str:
    return gettext("Elder") if elder else gettext("Younger")
