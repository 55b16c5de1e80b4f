"""A better choice, drawn on the hand beside the one that was made."""

from typing import Literal, NamedTuple

from django.utils.translation import gettext as _

from games import labels
from games.engine import Card, Cards

#: "keep" and "throw" or "play" change the choice; "gone" is in both; "" is in neither.
Mark = Literal["", "gone", "keep", "throw", "play"]


class Advice(NamedTuple):
    cards: list[tuple[Card, Mark]]
    #: Empty if the two choices are the same.
    sentence: str


def compare(hand: Cards, made: Cards, best: Cards, *, is_discard: bool) -> Advice:
    marks: dict[tuple[bool, bool], Mark] = {
        (False, False): "",
        (True, True): "gone" if is_discard else "play",
        (True, False): "keep",
        (False, True): "throw" if is_discard else "play",
    }
    cards = [(card, marks[card in made, card in best]) for card in hand]
    return Advice(cards, say_change(made, best, is_discard=is_discard))


def say_change(made: Cards, best: Cards, *, is_discard: bool) -> str:
    keep, give = [card for card in made if card not in best], [card for card in best if card not in made]
    if not (keep or give):
        return ""
    if not is_discard:
        sentence = _("Play %(give)s, not %(keep)s.")
    elif keep and give:
        sentence = _("Keep %(keep)s, throw %(give)s.")
    else:
        sentence = _("Keep %(keep)s.") if keep else _("Throw %(give)s too.")
    return sentence % {"keep": labels.sign_cards(keep), "give": labels.sign_cards(give)}
