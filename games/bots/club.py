"""`club`: a club player's rules of thumb. It calls everything and declares whatever it can."""

import random
from collections import Counter

from games.engine import Call, DeclareBlank, DeclarePique, Exchange, Limits, Move, Play, Rules, View
from games.engine.cards import HEIGHT, HONOURS, SUITS, Card, Cards, Seat, beats, count_pips, sort_cards
from games.engine.holdings import find_full_call

from .turns import require_turn

# What a card is worth keeping, by rank from the six up, and what else adds to that.
RANK_WORTH = (0, 0, 0.5, 1, 2, 3, 4, 6, 9)
IN_LONG_SUIT = 4
IN_COMBINATION = 4
NEARLY_A_SET = 1
# A card worth this much is better than the one that would be drawn for it.
WORTH_KEEPING = 6


def choose_move(view: View, rng: random.Random) -> Move:
    seat, legal = require_turn(view), view.legal
    if legal.blank:
        counts = legal.blank_counts
        return DeclareBlank(seat, len(choose_discards(view, Limits(1, counts[-1]))) if counts else None)
    if legal.exchange:
        return Exchange(seat, choose_discards(view, legal.exchange))
    if legal.call:
        return Call(seat, legal.full_call)
    if legal.pique:
        return DeclarePique(seat)
    return Play(seat, _choose_reply(view, seat, view.lead) if view.lead else _choose_lead(view, seat))


def choose_discards(view: View, limits: Limits) -> Cards:
    """Keep high cards, the long suit and combinations; change the rest."""
    worst_first, poor = rank_for_discarding(view.rules, view.hand)
    return sort_cards(worst_first[: min(max(poor, limits.least), limits.most)])


def rank_for_discarding(rules: Rules, hand: Cards) -> tuple[list[Card], int]:
    """The hand from its worst card to its best, and how many are not worth keeping."""
    long_suit = max(SUITS, key=lambda suit: count_pips(_of_suit(hand, suit)))
    ranks = Counter(card[0] for card in hand)
    combined = {*find_full_call(rules, "sequences", hand), *find_full_call(rules, "sets", hand)}
    worth = {
        card: RANK_WORTH[HEIGHT[card]]
        + IN_LONG_SUIT * (card[1] == long_suit)
        + IN_COMBINATION * (card in combined)
        + NEARLY_A_SET * (card in HONOURS and ranks[card[0]] == 2)
        for card in hand
    }
    return sorted(hand, key=worth.__getitem__), sum(value < WORTH_KEEPING for value in worth.values())


def _choose_lead(view: View, seat: Seat) -> Card:
    """Run the long suit from the top, or force out the cards that stop it."""
    hand, out = view.hand, _find_cards_out(view, seat)
    suits = [cards for suit in SUITS if (cards := _of_suit(hand, suit))]

    def runs(cards: Cards) -> bool:
        against = _of_suit(out, cards[0][1])
        return all(beats(mine, theirs) for mine, theirs in zip(cards, against, strict=False))

    def promise(cards: Cards) -> tuple[bool, int, int]:
        return runs(cards), len(cards), count_pips(cards)

    return max(suits, key=promise)[0]


def _choose_reply(view: View, seat: Seat, lead: Card) -> Card:
    """Win as cheaply as possible; else throw the card that guards least."""
    playable = view.legal.play
    if winners := [card for card in playable if beats(card, lead)]:
        return winners[-1]
    if playable[0][1] == lead[1]:
        return playable[-1]
    out = _find_cards_out(view, seat)

    def cost(cards: Cards) -> tuple[bool, int]:
        against = _of_suit(out, cards[0][1])
        above = sum(beats(card, cards[0]) for card in against)
        return bool(against) and len(cards) == above + 1, HEIGHT[cards[-1]]

    return min((cards for suit in SUITS if (cards := _of_suit(playable, suit))), key=cost)[-1]


def _find_cards_out(view: View, seat: Seat) -> Cards:
    """The cards that the opponent may still hold."""
    tricks = view.deal.tricks if view.deal else ()
    gone = {*view.hand, *(view.players[seat].discards or ()), view.lead}
    gone.update(place.card for place in view.stock if place.drawn_by is None)
    gone.update(card for trick in tricks for card in (trick.lead, trick.reply))
    void = {trick.lead[1] for trick in tricks if trick.leader == seat and trick.reply[1] != trick.lead[1]}
    return tuple(card for card in view.rules.pack if card not in gone and card[1] not in void)


def _of_suit(cards: Cards, suit: str) -> Cards:
    return tuple(card for card in cards if card[1] == suit)
