"""Ruffs, sequences and sets as they are spoken. The table's `calls.js` says the same, from these phrases."""

from collections.abc import Iterable

from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from games.engine import PARTS, CallView, Cards, Holding, Part, Rules, sort_cards
from games.engine.holdings import find_holdings

from .cards import name_rank

PHRASES = {
    "ruff": _("ruff of %(pips)s"),
    "point": _("point of %(size)s"),
    "point-making": _("point of %(size)s, making %(pips)s"),
    "sequence": _("sequence of %(size)s"),
    "sequence-to": _("sequence of %(size)s to the %(rank)s"),
    "set-3": _("set of three"),
    "set-3T": _("three tens"),
    "set-3J": _("three jacks"),
    "set-3Q": _("three queens"),
    "set-3K": _("three kings"),
    "set-3A": _("three aces"),
    "set-4": _("set of four"),
    "set-4T": _("four tens"),
    "set-4J": _("four jacks"),
    "set-4Q": _("four queens"),
    "set-4K": _("four kings"),
    "set-4A": _("four aces"),
    "no-ruff": _("no ruff"),
    "no-point": _("no point"),
    "no-sequences": _("no sequence"),
    "no-sets": _("no set"),
    "nothing": _("Nor I."),
    "equal": _("Equal."),
    "good": _("Good."),
    "good-with": _("Good: only %(holding)s."),
    "not-good": _("Not good."),
    "not-good-with": _("Not good: %(holding)s."),
    "sentence": _("%(phrase)s."),
}


def say_holding(rules: Rules, part: Part, holding: Holding) -> str:
    """Say as much of a holding as is known, in lower case: "ruff of 48", "sequence of 4 to the king"."""
    if part == "ruff" and rules.ruff != "cards" and holding.pips:
        key = "ruff"
    elif not holding.size:
        key = "no-point" if part == "ruff" and rules.ruff == "cards" else f"no-{part}"
    elif part == "ruff":
        key = "point-making" if holding.pips else "point"
    elif part == "sequences":
        key = "sequence-to" if holding.rank else "sequence"
    else:
        key = f"set-{holding.size}{holding.rank or ''}"
    return _say(key, size=holding.size, pips=holding.pips, rank=holding.rank and name_rank(holding.rank))


def say_holdings(rules: Rules, part: Part, holdings: Iterable[Holding]) -> str:
    return ", ".join(say_holding(rules, part, each) for each in tuple(holdings) or [Holding(0)])


def say_hand(rules: Rules, cards: Cards, parts: Iterable[Part] = PARTS) -> str:
    """All that these cards hold in these parts."""
    held = (say_holdings(rules, part, find_holdings(rules, part, sort_cards(cards))) for part in parts)
    return " · ".join(held)


def say_call(rules: Rules, call: CallView) -> str:
    """Word elder's call: "Ruff of 48." """
    return _say("sentence", phrase=capfirst(say_holding(rules, call.part, call.elder)))


def say_answer(rules: Rules, call: CallView) -> str:
    """Word younger's answer. It is empty until there is one."""
    if call.answer is None:
        return ""
    if call.younger is None or call.answer in ("nothing", "equal"):
        return _say(call.answer)
    held = say_holding(rules, call.part, call.younger)
    if call.answer == "not-good" and call.elder.size == 0:
        return _say("sentence", phrase=capfirst(held))
    return _say(f"{call.answer}-with", holding=held)


def _say(key: str, **known: object) -> str:
    return str(PHRASES[key]) % known
