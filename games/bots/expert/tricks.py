"""Choosing a card by solving hands that the opponent may hold."""

import random
from collections import Counter
from functools import cache
from itertools import pairwise
from statistics import fmean

from games.engine import Card, Cards, View
from games.engine.cards import HEIGHT, HONOURS
from games.solver import Solver, make_position
from games.solver.bits import Bits, to_bits

from ..turns import require_turn
from .hidden import sample_hands

MOST_HANDS, FEWEST_HANDS = 32, 4
#: The positions that the solver may search for one card.
EFFORT = 12_000


def weigh_cards(view: View, rng: random.Random, effort: int = EFFORT) -> dict[Card, float]:
    """Estimate the margin still to come after each card that may be played."""
    seat, deal, rules = require_turn(view), view.deal, view.rules
    tricks, scores = (deal.tricks, deal.scores) if deal else ((), ())
    hand, solver = to_bits(view.hand), Solver(rules)
    solved: dict[Bits, dict[Card, int]] = {}
    totals: Counter[Card] = Counter()
    count = 0
    for other in sample_hands(view, rng, MOST_HANDS):
        if count >= FEWEST_HANDS and solver.effort >= effort:
            break
        if other not in solved:
            solved[other] = solver.weigh(make_position(rules, seat, (hand, other), view.lead, tricks, scores))
        totals.update(solved[other])
        count += 1
    return {card: totals[card] / count for card in view.legal.play}


def sample_cards(view: View, rng: random.Random, walks: int, hands: int) -> dict[Card, list[float]]:
    """As `weigh_cards`, once for each of several walks. Hands from one walk are alike, but walks are independent."""
    seat, deal, rules = require_turn(view), view.deal, view.rules
    tricks, scores = (deal.tricks, deal.scores) if deal else ((), ())
    hand, solver = to_bits(view.hand), Solver(rules)

    @cache
    def solve(other: Bits) -> dict[Card, int]:
        return solver.weigh(make_position(rules, seat, (hand, other), view.lead, tricks, scores))

    solved = [[solve(other) for other in sample_hands(view, rng, hands)] for _ in range(walks)]
    return {card: [fmean(each[card] for each in walk) for walk in solved] for card in view.legal.play}


def are_all_alike(cards: Cards) -> bool:
    """Whether sorted cards are one run, all of honours or of none, so that it cannot matter which is played."""
    return all(
        high[1] == low[1] and HEIGHT[high] == HEIGHT[low] + 1 and (high in HONOURS) == (low in HONOURS)
        for high, low in pairwise(cards)
    )
