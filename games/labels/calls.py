"""Ruffs, sequences and sets as they are spoken."""

from collections.abc import Iterable

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.engine import PARTS, CallView, Cards, Holding, Part, Rules, sort_cards
from games.engine.holdings import find_holdings

from .cards import name_rank

_SETS = {
    (3, None): gettext_lazy("set of three"),
    (3, "T"): gettext_lazy("three tens"),
    (3, "J"): gettext_lazy("three jacks"),
    (3, "Q"): gettext_lazy("three queens"),
    (3, "K"): gettext_lazy("three kings"),
    (3, "A"): gettext_lazy("three aces"),
    (4, None): gettext_lazy("set of four"),
    (4, "T"): gettext_lazy("four tens"),
    (4, "J"): gettext_lazy("four jacks"),
    (4, "Q"): gettext_lazy("four queens"),
    (4, "K"): gettext_lazy("four kings"),
    (4, "A"): gettext_lazy("four aces"),
}


def say_holding(rules: Rules, part: Part, holding: Holding) -> str:
    """Say as much of a holding as is known, in lower case: "ruff of 48", "sequence of 4 to the king"."""
    known = {"size": holding.size, "pips": holding.pips, "rank": holding.rank and name_rank(holding.rank)}
    if part == "ruff" and rules.ruff != "cards" and holding.pips:
        return _("ruff of %(pips)s") % known
    if not holding.size:
        return _say_nothing(rules, part)
    if part == "ruff":
        return (_("point of %(size)s, making %(pips)s") if holding.pips else _("point of %(size)s")) % known
    if part == "sequences":
        return (
            _("sequence of %(size)s to the %(rank)s") if holding.rank else _("sequence of %(size)s")
        ) % known
    return str(_SETS[holding.size, holding.rank])


def say_holdings(rules: Rules, part: Part, holdings: Iterable[Holding]) -> str:
    return ", ".join(say_holding(rules, part, each) for each in holdings) or _say_nothing(rules, part)


def say_hand(rules: Rules, cards: Cards, parts: Iterable[Part] = PARTS) -> str:
    """All that these cards hold in these parts."""
    held = (say_holdings(rules, part, find_holdings(rules, part, sort_cards(cards))) for part in parts)
    return " · ".join(held)


def say_call(rules: Rules, call: CallView) -> str:
    """Word elder's call: "Ruff of 48." """
    return _sentence(say_holding(rules, call.part, call.elder))


def say_answer(rules: Rules, call: CallView) -> str:
    """Word younger's answer. It is empty until there is one."""
    if call.answer is None:
        return ""
    if call.answer == "nothing":
        return _("Nor I.")
    if call.answer == "equal":
        return _("Equal.")
    held = say_holding(rules, call.part, call.younger) if call.younger else ""
    if call.answer == "good":
        return _("Good: only %(holding)s.") % {"holding": held} if held else _("Good.")
    if held and call.elder.size == 0:
        return _sentence(held)
    return _("Not good: %(holding)s.") % {"holding": held} if held else _("Not good.")


def _say_nothing(rules: Rules, part: Part) -> str:
    if part == "ruff":
        return _("no point") if rules.ruff == "cards" else _("no ruff")
    return _("no sequence") if part == "sequences" else _("no set")


def _sentence(phrase: str) -> str:
    return _("%(phrase)s.") % {"phrase": capfirst(phrase)}
