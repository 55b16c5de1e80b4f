"""Swiss pairing, as the cheapest perfect matching of the field."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, combinations, islice
from math import gcd

from .foresight import choose_with_foresight
from .matching import Edge, Matching, find_cheapest, weigh
from .rounds import Pair, Pairing, Past, find_faults, order_pairs

WINDOW = 16
SMALL_FIELD = 24


def pair_swiss(
    standing: Sequence[tuple[str, int]],
    history: Sequence[Pairing],
    *,
    rounds_after: int = 0,
    apart: Iterable[Pair] = (),
    unplayed: Mapping[str, int] | None = None,
) -> Pairing:
    """Pair the next round. It always succeeds; see `faults` on the result for what could not be avoided.

    `standing` is (player, points) for those who play this round, best first; in round 1, by seed.
    `history` is the published pairing of each earlier round, from round 1; leave a forfeited pair out
    of it to let them meet again. `rounds_after` counts the rounds to come after this one. `unplayed` is
    the points that each has had without playing, from byes and forfeit wins.

    The bye is chosen first. Of those who have had the fewest byes, it goes to the lowest placed with the
    fewest unplayed points whose absence forces no rematch, now or later. Then, in order of weight: keep
    `apart` apart, make the fewest rematches, leave later rounds possible, pair equal points, balance who
    deals first, and pair neighbours (in round 1, the top half against the bottom half).
    """
    apart = tuple(apart)
    players = [player for player, _ in standing]
    if len(set(players)) < len(players):
        raise ValueError("A player stands twice in the field.")
    if len(players) < 2:
        return Pairing((), tuple(players))
    matching = _Field(standing, history, apart, unplayed or {}).match(rounds_after)
    pairs = [(players[a], players[b]) for a, b in matching if b < len(players)]
    byes = tuple(players[a] for a, b in matching if b == len(players))
    pairing = Pairing(order_pairs(pairs, history), byes)
    return replace(pairing, faults=find_faults(pairing, history, apart))


class _Field:
    """The players as nodes, numbered by rank. In an odd field the bye is one more, after the last."""

    def __init__(
        self,
        standing: Sequence[tuple[str, int]],
        history: Sequence[Pairing],
        apart: Iterable[Pair],
        unplayed: Mapping[str, int],
    ) -> None:
        past = Past(history)
        ranks = {player: rank for rank, (player, _) in enumerate(standing)}
        unit = gcd(*(points for _, points in standing)) or 1
        self.count = len(ranks)
        self.size = self.count + self.count % 2
        self.points = [points // unit for _, points in standing]
        self.deals = [sum(past.deals[player]) for player in ranks]
        self.byes = [len(past.byes[player]) for player in ranks]
        fewest = min(self.byes)
        due = [a for a in reversed(range(self.count)) if self.count % 2 and self.byes[a] == fewest]
        #: Who may have the bye, the first choice first.
        self.due = sorted(due, key=lambda a: unplayed.get(standing[a][0], 0))
        self.met = [
            {ranks[other]: len(rounds) for other, rounds in past.meetings[player].items() if other in ranks}
            for player in ranks
        ]
        self.apart = {tuple(sorted((ranks[a], ranks[b]))) for a, b in apart if a in ranks and b in ranks}
        self.stride = 1 if history else self.count // 2

    def match(self, rounds_after: int) -> Matching:
        byes = [(a, self.count) for a in self.due]
        if self.count <= SMALL_FIELD:
            weights = self._weigh(chain(self._join(self.count), byes))
            found = choose_with_foresight(weights, self.byes, self.due, rounds_after)
        else:
            found = self._match_in_windows(byes[:1])
        everyone = chain(combinations(range(self.count), 2), byes)
        found = found or find_cheapest(self._weigh(everyone), self.size)
        assert found, "A complete graph of even size has a perfect matching."
        return found

    def _match_in_windows(self, byes: Sequence[Edge]) -> Matching | None:
        window = WINDOW
        while True:
            found = find_cheapest(self._weigh(chain(self._join(window), byes)), self.size)
            if found or window >= self.count:
                return found
            window *= 2

    def _join(self, window: int) -> Iterator[Edge]:
        """Join each player to the next few whom they may meet."""
        for a in range(self.count):
            start = min(a + self.stride, self.count)
            below = chain(range(start, self.count), range(a + 1, start))
            yield from islice(
                ((a, b) for b in below if b not in self.met[a] and (a, b) not in self.apart), window
            )

    def _weigh(self, edges: Iterable[Edge]) -> dict[Edge, int]:
        return weigh({edge: self._cost(*edge) for edge in edges}, self.size)

    def _cost(self, a: int, b: int) -> tuple[int, ...]:
        if b == self.count:
            return (0, 0, 0, self.due.index(a), 0, 0, 0)
        meetings = self.met[a].get(b, 0)
        return (
            (a, b) in self.apart,
            meetings > 0,
            meetings,
            0,  # the bye's tier
            (self.points[a] - self.points[b]) ** 2,
            max(0, self.deals[a] * self.deals[b]),  # both are due the same seat
            abs(b - a - self.stride),
        )
