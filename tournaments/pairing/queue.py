"""Pairing whoever is free, at an evening with no rounds."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from .rounds import Pair


@dataclass(frozen=True)
class Waiter:
    player: str
    #: In the standings. Only the differences matter.
    place: int
    #: How often they have met each opponent.
    met: Mapping[str, int]
    last_opponent: str = ""


def pair_queue(queue: Sequence[Waiter], *, alone: bool = False, apart: Collection[Pair] = ()) -> list[Pair]:
    """Give each in turn, longest wait first, the opponent met least, then the nearest in the standings.

    Two who have just played each other are not paired again, unless they are `alone`.
    """
    barred = {frozenset(pair) for pair in apart}

    def may_meet(a: Waiter, b: Waiter) -> bool:
        just_met = (a.last_opponent, b.last_opponent) == (b.player, a.player)
        return (alone or not just_met) and not (barred and {a.player, b.player} in barred)

    waiting, left = list(queue), []
    pairs: list[tuple[Waiter, Waiter]] = []
    while waiting:
        first = waiting.pop(0)
        if others := [each for each in waiting if may_meet(first, each)]:
            second = min(
                others, key=lambda each: (first.met.get(each.player, 0), abs(first.place - each.place))
            )
            waiting.remove(second)
            pairs.append((first, second))
        else:
            left.append(first)
    # Two who cannot meet need not wait while others sit down: they split the last pair.
    if len(left) > 1 and pairs:
        (a, b), (c, d) = pairs[-1], left[:2]
        for split in ([(a, c), (b, d)], [(a, d), (b, c)]):
            if all(may_meet(*pair) for pair in split):
                pairs[-1:] = split
                break
    return [(a.player, b.player) for a, b in pairs]
