"""Cheapest perfect matchings of a graph whose nodes are numbered from zero."""

import heapq
import zlib
from collections.abc import Iterator, Mapping

import rustworkx

Edge = tuple[int, int]  # the lower node first
Matching = tuple[Edge, ...]


def weigh(costs: Mapping[Edge, tuple[int, ...]], size: int) -> dict[Edge, int]:
    """Fold tiers of cost into one number, so that no sum of later tiers outweighs an earlier one."""
    bases = [max(tier) * (size // 2) + 1 for tier in zip(*costs.values(), strict=True)]
    weights = {}
    for edge, tiers in costs.items():
        weight = 0
        for base, cost in zip(bases, tiers, strict=True):
            weight = weight * base + cost
        # rustworkx does not promise which of two equal matchings it gives, so we make them unequal.
        weights[edge] = (weight * size << 16) + zlib.crc32(b"%d %d" % edge) % 65521
    return weights


def find_cheapest(weights: Mapping[Edge, int], size: int) -> Matching | None:
    """Find the cheapest matching that covers `size` nodes, if there is one."""
    ceiling = max(weights.values(), default=0) + 1
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list([(a, b, ceiling - weight) for (a, b), weight in weights.items()])
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    if 2 * len(found) < size:
        return None
    return tuple(sorted((min(edge), max(edge)) for edge in found))


def list_by_cost(weights: Mapping[Edge, int], size: int) -> Iterator[Matching]:
    """Yield every perfect matching, cheapest first, by Murty's partition."""
    queue: list[tuple[int, Matching, Matching, dict[Edge, int]]] = []

    def offer(fixed: Matching, free: dict[Edge, int]) -> None:
        if rest := find_cheapest(free, size - 2 * len(fixed)):
            heapq.heappush(queue, (sum(weights[edge] for edge in fixed + rest), fixed, rest, free))

    offer((), dict(weights))
    while queue:
        _, fixed, rest, free = heapq.heappop(queue)
        yield tuple(sorted(fixed + rest))
        for edge in rest:
            offer(fixed, {other: weight for other, weight in free.items() if other != edge})
            fixed += (edge,)
            free = {(a, b): weight for (a, b), weight in free.items() if a not in edge and b not in edge}
