"""Which costly decisions have an answer that is clear beyond the estimate's noise.

A review picks the best of many noisy estimates, which flatters it. So each decision is weighed again on new samples.
"""

import math
import random
from collections.abc import Mapping, Sequence
from statistics import fmean

from games import engine
from games.bots import expert
from games.engine import Cards, View
from games.eventlog.events import Value

from .findings import Turn

#: The least that a decision must have cost, in points. Smaller costs are within a review's own noise.
COSTLY = 2
#: An answer that loses no more than this is as good as the best.
NEAR = 1
#: By how many standard errors a wrong answer must fall short.
_SURE = 3
_MOST_RIGHT_DISCARDS = 3
_SHORT_LIST = ((20, 110), (40, 40), (100, 12))
_DEALS, _DEALS_FOR_AN_ANSWER = 1500, 500
_WALKS, _HANDS = 16, 4


class Option(Value, frozen=True):
    cards: Cards
    #: Points of the deal's margin that it loses against the best, on average.
    loss: float


class Solution(Value, frozen=True):
    made: Option
    #: Best first: every card that may be played, or the likeliest discards.
    options: tuple[Option, ...]

    @property
    def right(self) -> list[Cards]:
        return [option.cards for option in self.options if option.loss <= NEAR]


def solve(turn: Turn, seed: str = "") -> Solution | None:
    """Solve a discard or a card from its player's view. None unless it was costly and its answer is clear."""
    made = cards_of(turn.move)
    samples = sample_choices(turn, random.Random(f"puzzle {turn.sequence} {seed}"))
    best = max(samples.values(), key=fmean)
    losses = {cards: _compare(best, values) for cards, values in samples.items()}
    options = sorted((Option(cards, loss) for cards, (loss, _noise) in losses.items()), key=lambda o: o.loss)
    solution = Solution(Option(made, losses[made][0]), tuple(options))
    if isinstance(turn.move, engine.Exchange) and len(solution.right) > _MOST_RIGHT_DISCARDS:
        return None
    return solution if _is_clear(losses, made) else None


def sample_choices(turn: Turn, rng: random.Random, also: Sequence[Cards] = ()) -> dict[Cards, list[float]]:
    """Estimate each likely choice many times over, on the same samples of the hidden cards."""
    view = engine.view(turn.before, turn.move.seat)
    if limits := view.legal.exchange:
        likely = expert.weigh_discards(view, limits, rng, also=cards_of(turn.move), rounds=_SHORT_LIST)
        return expert.sample_discards(view, [*likely, *also], rng, _DEALS)
    return {(card,): values for card, values in expert.sample_cards(view, rng, _WALKS, _HANDS).items()}


def weigh_discard(view: View, cards: Cards, best: Cards) -> float:
    """Estimate what a discard that is not among a solution's options loses against its best."""
    samples = expert.sample_discards(view, [best, cards], random.Random(0), _DEALS_FOR_AN_ANSWER)
    return max(_compare(samples[best], samples[cards])[0], 0)


def cards_of(move: engine.Move) -> Cards:
    """The cards that a discard or a play gives up."""
    if isinstance(move, engine.Exchange):
        return engine.sort_cards(move.cards)
    if isinstance(move, engine.Play):
        return (move.card,)
    raise TypeError("Only a discard or a card is a decision.")


def _is_clear(losses: Mapping[Cards, tuple[float, float]], made: Cards) -> bool:
    """Every wrong answer is surely worse than the best, and the one that was made is surely wrong."""
    cost, noise = losses[made]
    if cost < COSTLY or cost - _SURE * noise <= NEAR:
        return False
    return all(loss <= NEAR or loss > _SURE * noise for loss, noise in losses.values())


def _compare(best: Sequence[float], other: Sequence[float]) -> tuple[float, float]:
    """Give the mean of paired differences, and its standard error."""
    gaps = [first - second for first, second in zip(best, other, strict=True)]
    mean = fmean(gaps)
    return round(mean, 1), math.sqrt(fmean((gap - mean) ** 2 for gap in gaps) / (len(gaps) - 1))
