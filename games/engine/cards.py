"""Cards and seats."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias, TypeVar

from games.rulesets import PACK_OF_36

Card: TypeAlias = str
"""Rank then suit, as in "AS" and "TH"."""
Cards: TypeAlias = tuple[Card, ...]
Seat: TypeAlias = int
"""0 for the first player and 1 for the second, for the whole game."""

SEATS = (0, 1)
SUITS = "SHDC"
RANKS = "6789TJQKA"
HAND_SIZE = 12


HEIGHT = {card: RANKS.index(card[0]) for card in PACK_OF_36}
PIPS = {card: (6, 7, 8, 9, 10, 10, 10, 10, 11)[HEIGHT[card]] for card in PACK_OF_36}
HONOURS = frozenset(card for card in PACK_OF_36 if card[0] in "TJQKA")
COURT_CARDS = frozenset(card for card in PACK_OF_36 if card[0] in "JQK")
_PLACE = {card: place for place, card in enumerate(PACK_OF_36)}

T = TypeVar("T")


def put(pair: tuple[T, T], seat: Seat, value: T) -> tuple[T, T]:
    """The pair with one seat's entry replaced."""
    return (pair[0], value) if seat else (value, pair[1])


def sort_cards(cards: Iterable[Card]) -> Cards:
    """The cards in the order of the pack."""
    return tuple(sorted(cards, key=_PLACE.__getitem__))


def count_pips(cards: Iterable[Card]) -> int:
    return sum(map(PIPS.__getitem__, cards))


def is_blank(hand: Iterable[Card]) -> bool:
    return COURT_CARDS.isdisjoint(hand)


def beats(reply: Card, lead: Card) -> bool:
    return reply[1] == lead[1] and HEIGHT[reply] > HEIGHT[lead]


def split_pack(pack: Sequence[Card]) -> tuple[Cards, Cards, Cards]:
    """Deal elder's hand, younger's and the stock: two cards at a time, elder first."""
    elder = sort_cards((*pack[0:24:4], *pack[1:24:4]))
    younger = sort_cards((*pack[2:24:4], *pack[3:24:4]))
    return elder, younger, tuple(pack[24:])


def stack_pack(elder: Sequence[Card], younger: Sequence[Card], stock: Sequence[Card]) -> Cards:
    """A pack that deals these hands and this stock."""
    pairs = (hand[start : start + 2] for start in range(0, HAND_SIZE, 2) for hand in (elder, younger))
    return (*(card for pair in pairs for card in pair), *stock)
