"""The names of things, which differ between the old game and the modern ones."""

from typing import TypeAlias

from django.utils.translation import gettext_lazy as _

from games.engine import Rules

#: The players' names, by seat.
Names: TypeAlias = tuple[str, str]

_TERMS = {
    "blank": _("Blank"),
    "ruff": _("Ruff"),
    "sequences": _("Sequences"),
    "sets": _("Sets"),
    "tricks": _("Tricks"),
    "cards": _("The cards"),
    "capet": _("Capet"),
    "pique": _("Pique"),
    "repique": _("Repique"),
    "stock": _("Stock"),
}
_MODERN_TERMS = _TERMS | {
    "blank": _("Carte blanche"),
    "ruff": _("Point"),
    "capet": _("Capot"),
    "stock": _("Talon"),
}


def name_term(rules: Rules, term: str) -> str:
    """A column of the score sheet, "capet" or "stock", as this rule set calls it."""
    return str((_TERMS if rules.name == "classic" else _MODERN_TERMS)[term])


def name_role(*, elder: bool) -> str:
    return str(_("Elder") if elder else _("Younger"))
