"""Filling groups, and seeding a bracket from them."""

from collections.abc import Mapping, Sequence

from .brackets import order_seeds
from .matching import find_cheapest, weigh

Groups = tuple[tuple[str, ...], ...]

_STARTS = 5


def fill_groups(seeds: Sequence[str], count: int, placed: Mapping[str, int] | None = None) -> Groups:
    """Deal players into groups in a snake. If some are `placed`, by index, the rest join the smallest."""
    places = {player: placed[player] for player in seeds if placed and player in placed}
    sizes = [list(places.values()).count(index) for index in range(count)]
    for player in seeds:
        if player not in places:
            smallest = [index for index in range(count) if sizes[index] == min(sizes)]
            places[player] = smallest[-(min(sizes) % 2)]
            sizes[places[player]] += 1
    return tuple(tuple(player for player in seeds if places[player] == index) for index in range(count))


def seed_from_groups(tiers: Sequence[Sequence[str]], group_of: Mapping[str, int]) -> tuple[str, ...]:
    """Seed the winners first, then each later place, so that a group's players meet as late as they can.

    `tiers` are the winners, the runners-up and so on, each best first. A group's first two can meet only in
    the final. Each tier in turn takes its best order, given where the others stand, until none can gain. So the
    winners keep their order unless only another one keeps a group apart.
    """
    count = sum(map(len, tiers))
    lines = {seed - 1: line for line, seed in enumerate(order_seeds(count))}
    depth = (len(lines) - 1).bit_length()
    leaders = {player for tier in tiers[:2] for player in tier}
    seeds: dict[str, int] = {}
    mates = {
        player: [other for other in group_of if other != player and group_of[other] == group_of[player]]
        for player in group_of
    }

    def cost(player: str, seed: int) -> tuple[int, ...]:
        """Count the meetings that come too soon, the earliest round first."""
        met_in = {
            other: (lines[seed] ^ lines[seeds[other]]).bit_length()
            for other in mates[player]
            if other in seeds
        }
        leaders_meet = sum(each < depth and {player, other} <= leaders for other, each in met_in.items())
        return leaders_meet, *(list(met_in.values()).count(each) for each in range(1, depth))

    def arrange(tier: Sequence[str], first: int) -> dict[str, int]:
        size = len(tier)
        costs = {
            (index, size + place): (*cost(player, first + place), (index - place) ** 2)
            for index, player in enumerate(tier)
            for place in range(size)
        }
        found = find_cheapest(weigh(costs, 2 * size), 2 * size) or ()
        return {tier[index]: first + place - size for index, place in found}

    def settle(winners: Sequence[str]) -> tuple[list[int], tuple[str, ...]]:
        seeds.clear()
        seeds.update({player: seed for seed, player in enumerate(winners)})
        seen: list[dict[str, int]] = []
        while seeds not in seen:
            seen.append(dict(seeds))
            for index in [*range(1, len(tiers)), 0]:
                seeds.update(arrange(tiers[index], sum(map(len, tiers[:index]))))
        costs = (cost(player, seed) for player, seed in seeds.items())
        return [sum(each) for each in zip(*costs, strict=True)], tuple(sorted(seeds, key=seeds.__getitem__))

    # A short last tier has few seeds to choose from, so the winners' first order may be a dead end.
    turns = range(min(len(tiers[0]), _STARTS) if len(tiers[-1]) < len(tiers[0]) else 1)
    tried = (settle([*tiers[0][turn:], *tiers[0][:turn]]) for turn in turns)
    return min(tried, key=lambda found: found[0])[1]
