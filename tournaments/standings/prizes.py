"""Who takes which prize."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple


class Offer(NamedTuple):
    """A prize for a `place` among the `players` of a `category`."""

    category: Hashable
    players: Collection[str]
    place: int


def award(offers: Sequence[Offer], ranks: Mapping[str, int], barred: Collection[str] = ()) -> list[list[str]]:
    """Give each prize's takers. `ranks` has the leader first, and those who are `barred` take nothing.

    A prize whose place is held by somebody who has one already passes down to the next who has none. Those who
    are level share all the prizes of one category that their places cover: two level at the top share two.
    """
    won_in: dict[str, Hashable] = {}
    shared: Counter[tuple[Hashable, int]] = Counter()

    def find_takers(offer: Offer) -> list[str]:
        for last_place, level in _list_levels(offer.players, ranks):
            free = [p for p in level if p not in barred and won_in.get(p, offer.category) == offer.category]
            if last_place >= offer.place and len(free) > shared[offer.category, last_place]:
                shared[offer.category, last_place] += 1
                won_in.update(dict.fromkeys(free, offer.category))
                return free
        return []

    return [find_takers(offer) for offer in offers]


def _list_levels(players: Collection[str], ranks: Mapping[str, int]) -> Iterator[tuple[int, list[str]]]:
    """Yield each set of level players, with the last place that it covers."""
    last_place = 0
    for _rank, group in groupby((player for player in ranks if player in players), key=ranks.__getitem__):
        level = list(group)
        last_place += len(level)
        yield last_place, level
