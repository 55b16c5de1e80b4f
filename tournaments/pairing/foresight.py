"""Looking ahead in a small field, so that this round leaves the later ones possible.

Every search is capped by steps, never by time, so a slow machine pairs as a fast one does.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

from .matching import Edge, Matching, list_by_cost

MAX_CANDIDATES = 60
STEPS_FOR_A_QUESTION = 3_000
STEPS_FOR_A_ROUND = 60_000

Graph = dict[int, int]  # for each node, a bit mask of those it may still meet


class Search:
    """Looks for several rounds with no pair in common, until its steps run out."""

    def __init__(self, steps: int) -> None:
        self.steps = steps

    def plan(self, graph: Graph, rounds: int) -> list[Matching] | None:
        if rounds == 0:
            return []
        tightest = min(graph, key=lambda node: graph[node].bit_count())
        spare = graph[tightest].bit_count() - rounds
        if spare < 0:
            return None
        # Someone who must meet all who are left may as well meet them in order.
        now = (
            graph if spare else _remove(graph, ((tightest, each) for each in _list_bits(graph[tightest])[1:]))
        )
        for matching in self._match(now, sum(1 << node for node in graph)):
            if (later := self.plan(_remove(graph, matching), rounds - 1)) is not None:
                return [matching, *later]
        return None

    def allows(self, graph: Graph, rounds: int) -> bool:
        # Dirac's theorem: a round exists while everyone may still meet half of the field.
        if _fewest_options(graph) - (rounds - 1) >= len(graph) // 2:
            return True
        allowance = min(self.steps, STEPS_FOR_A_QUESTION)
        question = Search(allowance)
        found = question.plan(graph, rounds)
        self.steps -= allowance - question.steps
        return found is not None

    def _match(self, graph: Graph, free: int) -> Iterator[Matching]:
        if not free:
            yield ()
            return
        node = min(_list_bits(free), key=lambda each: (graph[each] & free).bit_count())
        for other in _list_bits(graph[node] & free):
            if self.steps <= 0:
                return
            self.steps -= 1
            for rest in self._match(graph, free ^ (1 << node) ^ (1 << other)):
                yield ((min(node, other), max(node, other)), *rest)


def choose_with_foresight(
    weights: Mapping[Edge, int], byes: Sequence[int], due: Sequence[int], later: int
) -> Matching | None:
    """Choose the cheapest round that leaves `later` more possible, ideally even after any one withdrawal.

    `byes` counts each player's byes so far; in an odd field the bye is the node after the players. It goes
    to the first of `due` who leaves such a round. Gives None where these edges cannot reach the end.
    """
    bye = len(byes)
    graph = dict.fromkeys(range(bye + bye % 2), 0)
    for a, b in weights:
        graph[a] |= 1 << b
        graph[b] |= 1 << a
    later = max(0, min(later, _fewest_options(graph) - 1))
    plan = None
    for resting in due or [bye]:  # An even field has no edge to the bye.
        allowed = {(a, b): weight for (a, b), weight in weights.items() if b != bye or a == resting}
        if found := _choose_among_cheapest(allowed, graph, byes, later):
            return found
        # Nothing cheap will do, so take the best round of any plan that reaches the end.
        plan = plan or Search(STEPS_FOR_A_ROUND).plan(graph, later + 1)
        if plan is None:
            break
        if fitting := [each for each in plan if allowed.keys() >= set(each)]:
            return tuple(sorted(min(fitting, key=lambda each: sum(weights[edge] for edge in each))))
    return None


def _choose_among_cheapest(
    weights: Mapping[Edge, int], graph: Graph, byes: Sequence[int], later: int
) -> Matching | None:
    # Some withdrawals leave too few opponents whatever we do now.
    leavers = [each for each in range(len(byes)) if _fewest_options(_withdraw(graph, each, byes)) >= later]
    if len(graph) == len(byes) and len(set(byes)) == 1:
        leavers = []  # the bye can take any leaver's place in the plan

    search = Search(STEPS_FOR_A_ROUND)
    possible = None
    for matching in islice(list_by_cost(weights, len(graph)), MAX_CANDIDATES):
        rest = _remove(graph, matching)
        if search.allows(rest, later):
            possible = possible or matching
            if all(search.allows(_withdraw(rest, leaver, byes), later) for leaver in leavers):
                return matching
        if search.steps <= 0:
            break
    return possible


def _withdraw(graph: Graph, leaver: int, byes: Sequence[int]) -> Graph:
    """Remove one player from the graph: an odd field loses its bye too, and an even one gains one."""
    gone = 1 << leaver | 1 << len(byes)
    rest = {node: options & ~gone for node, options in graph.items() if not gone >> node & 1}
    if len(rest) % 2:
        fewest = min(byes[node] for node in rest)
        due = [node for node in rest if byes[node] == fewest]
        for node in due:
            rest[node] |= 1 << leaver
        rest[leaver] = sum(1 << node for node in due)
    return rest


def _remove(graph: Graph, edges: Iterable[Edge]) -> Graph:
    rest = dict(graph)
    for a, b in edges:
        rest[a] &= ~(1 << b)
        rest[b] &= ~(1 << a)
    return rest


def _fewest_options(graph: Graph) -> int:
    return min((options.bit_count() for options in graph.values()), default=0)


def _list_bits(mask: int) -> list[int]:
    bits = []
    while mask:
        bits.append((mask & -mask).bit_length() - 1)
        mask &= mask - 1
    return bits
