"""A round's pairing, what earlier rounds add up to, and what can be wrong with a new one."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

Pair = tuple[str, str]


class FaultKind(StrEnum):
    REMATCH = "rematch"
    SECOND_BYE = "second_bye"
    KEPT_APART = "kept_apart"
    PAIRED_TWICE = "paired_twice"


@dataclass(frozen=True)
class Fault:
    """Something to warn the organiser of. `rounds` are the earlier ones with that meeting or bye."""

    kind: FaultKind
    players: tuple[str, ...]
    rounds: tuple[int, ...] = ()


@dataclass(frozen=True)
class Pairing:
    """One round. Pairs are in table order, and the first of each pair deals first.

    `byes` are those left over by the pairing, not those who asked to sit out.
    """

    pairs: tuple[Pair, ...]
    byes: tuple[str, ...] = ()
    faults: tuple[Fault, ...] = ()


class Past:
    """Earlier rounds, indexed by player."""

    def __init__(self, history: Sequence[Pairing]) -> None:
        self.meetings: defaultdict[str, dict[str, tuple[int, ...]]] = defaultdict(dict)
        self.byes: defaultdict[str, tuple[int, ...]] = defaultdict(tuple)
        self.deals: defaultdict[str, list[int]] = defaultdict(list)  # 1 for dealing first, else -1
        for number, pairing in enumerate(history, 1):
            for first, second in pairing.pairs:
                rounds = (*self.meetings[first].get(second, ()), number)
                self.meetings[first][second] = self.meetings[second][first] = rounds
                self.deals[first].append(1)
                self.deals[second].append(-1)
            for player in pairing.byes:
                self.byes[player] += (number,)


def order_pairs(pairs: Iterable[Pair], history: Sequence[Pairing]) -> tuple[Pair, ...]:
    """Put first in each pair whoever has dealt first less often, else less lately, else by turns."""
    deals = Past(history).deals
    ordered = []
    for table, pair in enumerate(pairs):
        by_turns = pair[::-1] if table % 2 else pair
        first, second = sorted(by_turns, key=lambda player: (sum(deals[player]), deals[player][::-1]))
        ordered.append((first, second))
    return tuple(ordered)


def find_faults(
    pairing: Pairing, history: Sequence[Pairing], apart: Iterable[Pair] = ()
) -> tuple[Fault, ...]:
    """Name what is wrong with a pairing, given the rounds before it.

    A further bye is a fault only while someone else in the round has had fewer.
    """
    past = Past(history)
    kept_apart = {frozenset(pair) for pair in apart}
    seats = Counter([*(player for pair in pairing.pairs for player in pair), *pairing.byes])
    faults = [Fault(FaultKind.PAIRED_TWICE, (player,)) for player, count in seats.items() if count > 1]
    for pair in pairing.pairs:
        if rounds := past.meetings[pair[0]].get(pair[1]):
            faults.append(Fault(FaultKind.REMATCH, pair, rounds))
        if frozenset(pair) in kept_apart:
            faults.append(Fault(FaultKind.KEPT_APART, pair))
    fewest = min((len(past.byes[player]) for player in seats), default=0)
    faults += [
        Fault(FaultKind.SECOND_BYE, (player,), past.byes[player])
        for player in pairing.byes
        if len(past.byes[player]) > fewest
    ]
    return tuple(faults)
