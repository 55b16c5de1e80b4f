"""Ruffs, sequences and sets as they are spoken. The table's `calls.js` says the same, from these phrases."""

from collections.abc import Iterable

from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from games.engine import PARTS, CallView, Cards, Holding, Part, Rules, sort_cards
from games.engine.holdings import find_holdings

#: Each holding is a whole phrase, since a language may have a name for it: "tierce majeure", "quinte au roi".
PHRASES = {
    "ruff": _("ruff of %(pips)s"),
    "point": _("point of %(size)s"),
    "point-making": _("point of %(size)s, making %(pips)s"),
    "sequence-3": _("sequence of 3"),
    "sequence-38": _("sequence of 3 to the eight"),
    "sequence-39": _("sequence of 3 to the nine"),
    "sequence-3T": _("sequence of 3 to the ten"),
    "sequence-3J": _("sequence of 3 to the jack"),
    "sequence-3Q": _("sequence of 3 to the queen"),
    "sequence-3K": _("sequence of 3 to the king"),
    "sequence-3A": _("sequence of 3 to the ace"),
    "sequence-4": _("sequence of 4"),
    "sequence-49": _("sequence of 4 to the nine"),
    "sequence-4T": _("sequence of 4 to the ten"),
    "sequence-4J": _("sequence of 4 to the jack"),
    "sequence-4Q": _("sequence of 4 to the queen"),
    "sequence-4K": _("sequence of 4 to the king"),
    "sequence-4A": _("sequence of 4 to the ace"),
    "sequence-5": _("sequence of 5"),
    "sequence-5T": _("sequence of 5 to the ten"),
    "sequence-5J": _("sequence of 5 to the jack"),
    "sequence-5Q": _("sequence of 5 to the queen"),
    "sequence-5K": _("sequence of 5 to the king"),
    "sequence-5A": _("sequence of 5 to the ace"),
    "sequence-6": _("sequence of 6"),
    "sequence-6J": _("sequence of 6 to the jack"),
    "sequence-6Q": _("sequence of 6 to the queen"),
    "sequence-6K": _("sequence of 6 to the king"),
    "sequence-6A": _("sequence of 6 to the ace"),
    "sequence-7": _("sequence of 7"),
    "sequence-7Q": _("sequence of 7 to the queen"),
    "sequence-7K": _("sequence of 7 to the king"),
    "sequence-7A": _("sequence of 7 to the ace"),
    "sequence-8": _("sequence of 8"),
    "sequence-8K": _("sequence of 8 to the king"),
    "sequence-8A": _("sequence of 8 to the ace"),
    "sequence-9": _("sequence of 9"),
    "sequence-9A": _("sequence of 9 to the ace"),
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


def find_part_key(rules: Rules, part: str) -> str:
    """Give the key of a part's phrases. A ruff that is counted in cards is spoken of as the point."""
    return "point" if part == "ruff" and rules.ruff == "cards" else part


def say_holding(rules: Rules, part: Part, holding: Holding) -> str:
    """Say as much of a holding as is known, in lower case: "ruff of 48", "sequence of 4 to the king"."""
    if part == "ruff" and rules.ruff != "cards" and holding.pips:
        key = "ruff"
    elif not holding.size:
        key = f"no-{find_part_key(rules, part)}"
    elif part == "ruff":
        key = "point-making" if holding.pips else "point"
    elif part == "sequences":
        key = f"sequence-{holding.size}{holding.rank or ''}"
    else:
        key = f"set-{holding.size}{holding.rank or ''}"
    return _say(key, size=holding.size, pips=holding.pips)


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
