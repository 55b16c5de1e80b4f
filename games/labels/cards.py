"""Cards in words, for screen readers, and as signs."""

from collections.abc import Iterable

from django.utils.translation import gettext, pgettext_lazy

from games.engine import Card

from .memory import remembered

_RANKS = {
    "6": pgettext_lazy("rank", "six"),
    "7": pgettext_lazy("rank", "seven"),
    "8": pgettext_lazy("rank", "eight"),
    "9": pgettext_lazy("rank", "nine"),
    "T": pgettext_lazy("rank", "ten"),
    "J": pgettext_lazy("rank", "jack"),
    "Q": pgettext_lazy("rank", "queen"),
    "K": pgettext_lazy("rank", "king"),
    "A": pgettext_lazy("rank", "ace"),
}
_RANK_SIGNS = {
    "T": "10",
    "J": pgettext_lazy("index of a jack", "J"),
    "Q": pgettext_lazy("index of a queen", "Q"),
    "K": pgettext_lazy("index of a king", "K"),
    "A": pgettext_lazy("index of an ace", "A"),
}
_SUITS = {
    "S": pgettext_lazy("suit", "spades"),
    "H": pgettext_lazy("suit", "hearts"),
    "D": pgettext_lazy("suit", "diamonds"),
    "C": pgettext_lazy("suit", "clubs"),
}
_SUIT_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}


@remembered
def name_card(card: Card) -> str:
    """Name a card, as in "ten of hearts"."""
    return gettext("%(rank)s of %(suit)s") % {"rank": _RANKS[card[0]], "suit": _SUITS[card[1]]}


def name_cards(cards: Iterable[Card]) -> str:
    return ", ".join(map(name_card, cards))


def sign_rank(rank: str) -> str:
    return str(_RANK_SIGNS.get(rank, rank))


def sign_card(card: Card) -> str:
    """Write a card, as in "10♥"."""
    return sign_rank(card[0]) + _SUIT_SIGNS[card[1]]


def sign_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(sign_card, cards))
