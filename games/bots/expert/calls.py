"""What a hand calls, looked up by bitboard. The tables are filled from the engine's own rules."""

from functools import cache
from typing import NamedTuple

from games.engine import Part, Rules
from games.engine.cards import Cards, count_pips
from games.engine.holdings import find_holdings, measure, value_holdings
from games.solver.bits import SUIT_SIZE, TEN, Bits, to_cards

Measure = tuple[int, int]


class Called(NamedTuple):
    """One part of a hand's calls: what is compared, and what it scores if it wins."""

    measure: Measure
    points: int


Calls = tuple[Called, Called, Called]


class Caller:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        suits = [to_cards(bits) for bits in range(1 << SUIT_SIZE)]
        self._pips = [count_pips(cards) for cards in suits]
        self._ruffs = [self._call("ruff", cards) for cards in suits]
        self._sequences = [self._call("sequences", cards) for cards in suits]
        self._sets: dict[tuple[Bits, Bits], Called] = {}

    def call(self, hand: Bits) -> Calls:
        """The hand's ruff, sequences and sets, with nothing sunk."""
        a, b, c, d = hand & 511, hand >> 9 & 511, hand >> 18 & 511, hand >> 27
        ruffs, runs, pips = self._ruffs, self._sequences, self._pips
        ruff = max(ruffs[a], ruffs[b], ruffs[c], ruffs[d])
        if self._rules.ruff == "hand":
            ruff = Called(ruff.measure, (pips[a] + pips[b] + pips[c] + pips[d]) // 10)
        w, x, y, z = runs[a], runs[b], runs[c], runs[d]
        sequences = Called(max(w, x, y, z).measure, w.points + x.points + y.points + z.points)
        threes_and_fours = (a & b & (c | d) | c & d & (a | b)) >> TEN, (a & b & c & d) >> TEN
        sets = self._sets.get(threes_and_fours)
        if sets is None:
            sets = self._sets[threes_and_fours] = self._call("sets", to_cards(hand))
        return ruff, sequences, sets

    def _call(self, part: Part, cards: Cards) -> Called:
        holdings = find_holdings(self._rules, part, cards)
        if not holdings:
            return Called((0, 0), 0)
        return Called(measure(self._rules, holdings[0]), value_holdings(self._rules, part, holdings, cards))


find_caller = cache(Caller)
