"""Hands as bitboards: nine bits a suit, the six lowest."""

from collections.abc import Iterable
from typing import TypeAlias

from games.engine.cards import HEIGHT, RANKS, SUITS, Card, Cards
from games.rulesets import PACK_OF_36

Bits: TypeAlias = int

SUIT_SIZE = len(RANKS)
TEN = RANKS.index("T")
BIT = {card: 1 << (SUIT_SIZE * SUITS.index(card[1]) + HEIGHT[card]) for card in PACK_OF_36}


def to_bits(cards: Iterable[Card]) -> Bits:
    return sum(map(BIT.__getitem__, cards))


def to_cards(hand: Bits) -> Cards:
    return tuple([card for card, bit in BIT.items() if hand & bit])


def split_suits(hand: Bits) -> tuple[Bits, Bits, Bits, Bits]:
    return hand & 511, hand >> 9 & 511, hand >> 18 & 511, hand >> 27
