"""Cards in words, for screen readers, and as signs."""

from collections.abc import Iterable

from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.engine import Card

from .memory import remembered

_RANKS = {
    "6": _("six"),
    "7": _("seven"),
    "8": _("eight"),
    "9": _("nine"),
    "T": _("ten"),
    "J": _("jack"),
    "Q": _("queen"),
    "K": _("king"),
    "A": _("ace"),
}
_RANK_SIGNS = {
    "T": "10",
    "J": pgettext_lazy("index of a jack", "J"),
    "Q": pgettext_lazy("index of a queen", "Q"),
    "K": pgettext_lazy("index of a king", "K"),
    "A": pgettext_lazy("index of an ace", "A"),
}
_SUITS = {"S": _("spades"), "H": _("hearts"), "D": _("diamonds"), "C": _("clubs")}
_SUIT_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}


def name_rank(rank: str) -> str:
    return str(_RANKS[rank])


@remembered
def name_card(card: Card) -> str:
    """Name a card, as in "ten of hearts"."""
    return gettext("%(rank)s of %(suit)s") % {"rank": name_rank(card[0]), "suit": _SUITS[card[1]]}


def name_cards(cards: Iterable[Card]) -> str:
    return ", ".join(map(name_card, cards))


def sign_rank(rank: str) -> str:
    return str(_RANK_SIGNS.get(rank, rank))


def sign_card(card: Card) -> str:
    """Write a card, as in "10♥"."""
    return sign_rank(card[0]) + _SUIT_SIGNS[card[1]]


def sign_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(sign_card, cards))
