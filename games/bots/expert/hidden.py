"""Hands that the opponent may hold in the tricks, given all that one seat has heard and seen."""

import random
from collections.abc import Iterator
from itertools import islice

from games.engine import HAND_SIZE, RANKS, CallView, DealSummary, Holding, Rules, View
from games.engine.cards import HEIGHT
from games.engine.holdings import measure
from games.solver.bits import BIT, Bits, to_bits

from ..turns import require_turn
from .calls import Called, find_caller

# How much likelier a card is to have been kept than a six, by rank from the six up.
KEPT = (1, 1.1, 1.3, 1.7, 3, 4.5, 7, 12, 25)
# The walk takes a step away from the evidence this seldom, and notes where it is every so many steps.
STRAY = 0.04
STRIDE = 12
STRIDES_A_HAND = 4
PATIENCE = 12
# A call may have been sunk, but cannot have been more than was held.
SUNK, IMPOSSIBLE = 1, 2


class Evidence:
    """What a seat knows of the twelve cards that the opponent held after the exchange."""

    def __init__(self, view: View) -> None:
        seat, deal = require_turn(view), view.deal
        if deal is None:
            raise ValueError("There is no deal on the table.")
        other, rules = 1 - seat, view.rules
        played = [(trick.leader, trick.lead) for trick in deal.tricks]
        played += [(1 - trick.leader, trick.reply) for trick in deal.tricks]
        played += [(other, view.lead)] if view.lead else []
        shown = [card for call in deal.calls if (best := call.best[other]) for card in best.cards]
        shown += [place.card for place in view.stock if place.card and place.drawn_by == other]
        void = {each.lead[1] for each in deal.tricks if each.leader == seat and each.reply[1] != each.lead[1]}
        elsewhere = {*view.hand, *(view.players[seat].discards or ()), *(card for _, card in played), *shown}
        elsewhere.update(place.card for place in view.stock if place.card)

        self.played = to_bits(card for player, card in played if player == other)
        self.sure = self.played | to_bits(set(shown))
        self.possible = [card for card in rules.pack if card not in elsewhere and card[1] not in void]
        self._blank = to_bits(view.players[other].dealt or ())
        self._drawn = view.players[other].discard_count or 0
        self._caller = find_caller(rules)
        self._heard = [_Heard(rules, deal, call, other) for call in deal.calls]
        self._misfits: dict[Bits, int] = {}

    def count_misfits(self, hand: Bits) -> int:
        """Count the ways in which twelve cards contradict what was said."""
        if (count := self._misfits.get(hand)) is None:
            count = sum(map(_Heard.count_misfits, self._heard, self._caller.call(hand)))
            if self._blank:
                count += IMPOSSIBLE * abs((hand & ~self._blank).bit_count() - self._drawn)
            self._misfits[hand] = count
        return count


class _Heard:
    """What one part of the calls says of the opponent's hand."""

    def __init__(self, rules: Rules, deal: DealSummary, call: CallView, other: int) -> None:
        own = call.best[1 - other]
        self._own = measure(rules, own) if own else (0, 0)
        if other == deal.dealer and call.answer == "good" and call.younger is None and not rules.sinking:
            # Younger would have spoken up with a holding of the same size, however low.
            self._own = (self._own[0], -1)
        self._outcome = 0 if call.winner is None else 1 if call.winner == other else -1
        said = call.best[other] or (call.younger if other == deal.dealer else call.elder) or Holding(None)
        self._said = (said.size, RANKS.index(said.rank) if said.rank else said.pips)
        if call.part == "ruff" and rules.ruff != "cards":
            self._said = (said.pips, None)
        scores = (score for score in deal.scores if score.seat == other and score.column == call.part)
        self._points = next((score.points for score in scores), None)

    def count_misfits(self, called: Called) -> int:
        (size, detail), (said_size, said_detail) = called.measure, self._said
        outcome = (called.measure > self._own) - (called.measure < self._own)
        excess = (
            outcome - self._outcome
            or (said_size is not None and size - said_size)
            or (said_detail is not None and detail - said_detail)
            or (self._points is not None and called.points - self._points)
        )
        return 0 if not excess else SUNK if excess > 0 else IMPOSSIBLE


def sample_hands(view: View, rng: random.Random, count: int) -> list[Bits]:
    """Sample hands that fit the opponent's calls, or if none does, those that come nearest."""
    evidence = Evidence(view)
    walk = _walk(evidence, rng)
    hands: list[Bits] = []
    for _ in range(PATIENCE):
        hands += islice(walk, count * STRIDES_A_HAND)
        least = min(map(evidence.count_misfits, hands))
        hands = [hand for hand in hands if evidence.count_misfits(hand) == least]
        if least == 0 and len(hands) >= count:
            break
    return [hand & ~evidence.played for hand in rng.sample(hands, min(count, len(hands)))]


def _walk(evidence: Evidence, rng: random.Random) -> Iterator[Bits]:
    """A Metropolis walk that swaps a card at a time. Among hands that fit, each is met as often as it is likely."""
    cards = [(BIT[card], KEPT[HEIGHT[card]]) for card in evidence.possible]
    rng.shuffle(cards)
    size = HAND_SIZE - evidence.sure.bit_count()
    held, spare = cards[:size], cards[size:]
    hand = evidence.sure | sum(bit for bit, _ in held)
    misfits = evidence.count_misfits(hand)
    while True:
        for _ in range(STRIDE if held and spare else 0):
            out, into = int(rng.random() * len(held)), int(rng.random() * len(spare))
            changed = hand ^ held[out][0] ^ spare[into][0]
            after = evidence.count_misfits(changed)
            if rng.random() * held[out][1] < spare[into][1] * STRAY ** (after - misfits):
                hand, misfits = changed, after
                held[out], spare[into] = spare[into], held[out]
        yield hand
