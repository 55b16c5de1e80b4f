"""Choosing a discard by dealing the unseen cards many times, with more deals for the likelier choices."""

import random
from collections.abc import Iterator, Sequence
from itertools import product

from games.engine import HAND_SIZE, Cards, Limits, View
from games.engine.cards import HONOURS, SUITS, sort_cards
from games.engine.exchange import YOUNGER_MOST
from games.engine.holdings import find_full_call
from games.solver.bits import BIT, Bits, to_bits, to_cards

from .. import club
from ..turns import require_turn
from .calls import Calls, find_caller
from .outlook import estimate_margin

#: Round by round, how many more deals are tried, and how many discards stay in after them.
ROUNDS = ((20, 110), (40, 40), (100, 14), (200, 5), (340, 3))


def weigh_discards(
    view: View,
    limits: Limits,
    rng: random.Random,
    *,
    also: Cards | None = None,
    rounds: Sequence[tuple[int, int]] = (),
) -> dict[Cards, float]:
    """The deal's margin, on average, after each of the best few discards and after `also`."""
    rounds = rounds or ROUNDS
    kept_in = [] if also is None else [to_bits(also)]
    totals = dict.fromkeys([*_list_candidates(view, limits), *kept_in], 0.0)
    for deals, survivors in rounds:
        for _ in range(deals):
            guess = _Guess(view, rng)
            for discards in totals:
                totals[discards] += guess.estimate(discards)
        best = sorted(totals, key=totals.__getitem__, reverse=True)[:survivors]
        totals = {discards: totals[discards] for discards in (*best, *kept_in)}
    tried = sum(deals for deals, _ in rounds)
    return {to_cards(discards): total / tried for discards, total in totals.items()}


def sample_discards(
    view: View, choices: Sequence[Cards], rng: random.Random, deals: int
) -> dict[Cards, list[float]]:
    """The deal's margin after each of these discards, over the same ways that the unseen cards may lie."""
    guesses = [_Guess(view, rng) for _ in range(deals)]
    bits = {choice: to_bits(choice) for choice in choices}
    return {choice: [guess.estimate(discards) for guess in guesses] for choice, discards in bits.items()}


def _list_candidates(view: View, limits: Limits) -> Iterator[Bits]:
    """Each suit loses its lowest cards, or the lowest of those that are no part of a combination."""
    hand, ranks = view.hand, [card[0] for card in view.hand]
    sequences = find_full_call(view.rules, "sequences", hand)
    sets = [card for card in hand if card in HONOURS and ranks.count(card[0]) > 2]
    pairs = [card for card in hand if card in HONOURS and ranks.count(card[0]) > 1]
    for spared in ((), sets, pairs, (*sets, *sequences)):
        suits = [[card for card in hand if card[1] == suit and card not in spared] for suit in SUITS]
        tails = [[to_bits(cards[start:]) for start in range(len(cards) + 1)] for cards in suits]
        for discards in map(sum, product(*tails)):
            if limits.least <= discards.bit_count() <= limits.most:
                yield discards


class _Guess:
    """One way that the unseen cards may lie. The opponent discards much as `club` would, but more boldly."""

    def __init__(self, view: View, rng: random.Random) -> None:
        seat, rules = require_turn(view), view.rules
        opponent = view.players[1 - seat]
        seen = {*view.hand, *(opponent.dealt or ())}
        unseen = [card for card in rules.pack if card not in seen]
        rng.shuffle(unseen)
        dealt = opponent.dealt or sort_cards(unseen[-HAND_SIZE:])
        worst_first, poor = club.rank_for_discarding(rules, dealt)

        self._rules, self._caller, self._is_elder = rules, find_caller(rules), seat == view.elder
        self._hand = to_bits(view.hand)
        self._stock = [BIT[card] for card in unseen[: rules.stock_size]]
        self._worst_first = [BIT[card] for card in worst_first]
        self._taken = opponent.blank_count if opponent.discard_count is None else opponent.discard_count
        self._wanted = min(poor + 1, YOUNGER_MOST)
        self._by_count: dict[int, tuple[Bits, Bits, Calls]] = {}

    def estimate(self, discards: Bits) -> float:
        count = discards.bit_count()
        drawn, other, their_calls = self._by_count.get(count) or self._exchange(count)
        hand = self._hand ^ discards | drawn
        calls = self._caller.call(hand)
        if self._is_elder:
            return estimate_margin(self._rules, hand, other, (calls, their_calls))
        return -estimate_margin(self._rules, other, hand, (their_calls, calls))

    def _exchange(self, count: int) -> tuple[Bits, Bits, Calls]:
        """Give this seat's draw and the opponent's final hand. In a shuffled stock, either may draw first."""
        stock = self._stock
        taken = min(self._wanted if self._taken is None else self._taken, len(stock) - count)
        other = sum(self._worst_first[taken:]) + sum(stock[len(stock) - taken :])
        self._by_count[count] = sum(stock[:count]), other, self._caller.call(other)
        return self._by_count[count]
