"""A quick estimate of a deal's margin from the two hands after the exchange: exact calls, guessed tricks."""

from functools import cache

from games.engine import HAND_SIZE, Rules
from games.engine.scores import BONUS_POINTS, THIRTY
from games.engine.tricks import CARDS_POINTS
from games.solver.bits import TEN, Bits

from .calls import Calls

# Elder's margin in the tricks, as a base and a weight for each of `describe_suit`'s numbers.
# Fitted to the solver by tests/benchmarks/fit_tricks.py.
BASE = 0.77
WEIGHTS = (2.43, 0.6, 1.17, 0.53, -1.65, 0.32, -1.82, -0.82, 0.14, -0.44, 0.37, -0.44)
# Without a capet, the margin in the tricks seldom passes this.
WIDEST = 26


def estimate_margin(rules: Rules, elder: Bits, younger: Bits, calls: tuple[Calls, Calls]) -> float:
    """Estimate elder's points less younger's."""
    ours = theirs = bonus = 0
    for (measure, points), (against, their_points) in zip(*calls, strict=True):
        if measure > against:
            ours += points
            if ours >= THIRTY and not theirs:
                bonus = BONUS_POINTS["repique"]
        elif measure < against:
            theirs += their_points
            if theirs >= THIRTY and not ours:
                bonus = -BONUS_POINTS["repique"]

    a, w = _rate_suit(elder & 511, younger & 511)
    b, x = _rate_suit(elder >> 9 & 511, younger >> 9 & 511)
    c, y = _rate_suit(elder >> 18 & 511, younger >> 18 & 511)
    d, z = _rate_suit(elder >> 27, younger >> 27)
    winners = w + x + y + z
    tricks = max(-WIDEST, min(WIDEST, BASE + a + b + c + d))
    if winners == HAND_SIZE:
        tricks = WIDEST + rules.capet - CARDS_POINTS
    if not theirs and not bonus and rules.pique == "deal":
        # Where every lead scores, a losing lead counts too. Elsewhere most winners count twice.
        run = winners + 1 if rules.every_lead_scores else 1.7 * winners + rules.capet * (winners == HAND_SIZE)
        bonus = BONUS_POINTS["pique"] * (ours + run >= THIRTY)
    return ours - theirs + bonus + tricks


def describe_suit(held: Bits, against: Bits) -> tuple[int, ...]:
    """Count one player's top tricks, tricks won card for card, long cards by stopper, and honours."""
    ours, theirs = ([height for height in range(8, -1, -1) if bits >> height & 1] for bits in (held, against))
    top = sum(height > theirs[0] for height in ours) if theirs else 0
    winners = len(ours) if top >= len(theirs) else top
    # The defender takes each card that he can, as cheaply as he can, and else throws his lowest.
    stops = 0
    for height in ours[: len(theirs)]:
        above = [card for card in theirs if card > height]
        theirs.remove(above[-1] if above else theirs[-1])
        stops += bool(above)
    rounds = min(len(ours), against.bit_count())
    long = len(ours) - rounds
    return (
        winners,
        rounds - stops,
        long * (stops == 0),
        long * (stops == 1),
        long * (stops > 1),
        (held >> TEN).bit_count(),
    )


@cache
def _rate_suit(elder: Bits, younger: Bits) -> tuple[float, int]:
    numbers = describe_suit(elder, younger) + describe_suit(younger, elder)
    return sum(weight * number for weight, number in zip(WEIGHTS, numbers, strict=True)), numbers[0]
