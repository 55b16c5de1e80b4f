"""Checks that several kinds of move share."""

from collections.abc import Sequence

from piquet_site.core.translatable import gettext_noop

from .cards import Card, Cards, sort_cards
from .errors import IllegalMove
from .state import DealState, Phase

_CALL_NOW = gettext_noop("That is not possible now: it is your turn to call.")
_WRONG_PHASE = {
    "exchange": gettext_noop("That is not possible now: it is your turn to exchange."),
    "ruff": _CALL_NOW,
    "sequences": _CALL_NOW,
    "sets": _CALL_NOW,
    "tricks": gettext_noop("That is not possible now: it is your turn to play a card."),
    "pique": gettext_noop("That is not possible now: declare your pique or pass it first."),
}


def require_phase(deal: DealState, *phases: Phase) -> None:
    if deal.phase not in phases:
        raise IllegalMove("wrong-phase", _WRONG_PHASE[deal.phase])


def require_held(hand: Cards, cards: Sequence[Card]) -> Cards:
    """The cards, sorted, if each is in the hand and named once."""
    for place, card in enumerate(cards):
        if card not in hand:
            raise not_held(card)
        if card in cards[:place]:
            raise IllegalMove("card-repeated", gettext_noop("%(card)s is named twice."), card=card)
    return sort_cards(cards)


def not_held(card: Card) -> IllegalMove:
    return IllegalMove("card-not-held", gettext_noop("%(card)s is not in the player's hand."), card=card)
