import random
from itertools import combinations

import pytest

from tournaments.pairing import fill_groups, seed_from_groups
from tournaments.pairing.brackets import order_seeds


def test_groups_are_filled_in_a_snake():
    assert ["".join(group) for group in fill_groups("abcdefghij", 3)] == ["afg", "beh", "cdij"]


def test_a_latecomer_joins_the_smallest_of_arranged_groups():
    assert fill_groups("abcde", 2, {"a": 1, "b": 1, "c": 1, "d": 0}) == (("d", "e"), ("a", "b", "c"))


@pytest.mark.parametrize("groups", range(2, 17))
def test_winners_take_the_top_seeds_and_a_groups_players_meet_as_late_as_they_can(groups):
    chance = random.Random(groups)
    for through, fills in [(1, False), (1, True), (2, False), (2, True), (3, False), (3, True), (4, False)]:
        tiers = [
            [f"{g}.{place}" for g in chance.sample(range(groups), groups)] for place in range(through + 1)
        ]
        del tiers[-1][(len(order_seeds(groups * through)) - groups * through) * fills :]
        tiers = [tier for tier in tiers if tier]
        group_of = {player: int(player.split(".")[0]) for tier in tiers for player in tier}

        seeds = list(seed_from_groups(tiers, group_of))

        assert seeds[:groups] == tiers[0] or fills
        assert [player[-1] for player in seeds] == [player[-1] for tier in tiers for player in tier]
        assert set(seeds) == set(group_of)
        lines = order_seeds(len(seeds))
        for group in range(groups):
            own = [lines.index(seeds.index(player) + 1) for player in group_of if group_of[player] == group]
            # Two have a half each, and three or four a quarter each.
            for players in (own[:2], own):
                part = len(lines) >> (len(players) - 1).bit_length()
                assert all(a // part != b // part for a, b in combinations(players, 2)), (through, fills)
