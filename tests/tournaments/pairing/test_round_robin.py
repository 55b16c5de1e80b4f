from collections import Counter
from itertools import permutations

import pytest
from gacrux.berger import bergertables

from tournaments.pairing import schedule_round_robin


@pytest.mark.parametrize("count", range(3, 17))
def test_the_schedule_is_the_berger_table(count):
    table = [
        [[pair["white"], pair["black"]] for _, pair in sorted(pairs.items())]
        for pairs in bergertables(count)["pairing"].values()
    ]
    rounds = schedule_round_robin([str(number) for number in range(1, count + 1)])
    assert [[[int(a), int(b)] for a, b in each.pairs] for each in rounds] == [
        [pair for pair in pairs if max(pair) <= count] for pairs in table
    ]


@pytest.mark.parametrize("count", [2, 3, 10, 11])
def test_in_a_double_round_robin_each_deals_first_once_against_each(count):
    players = [str(number) for number in range(count)]
    rounds = schedule_round_robin(players, double=True)
    assert sorted(pair for each in rounds for pair in each.pairs) == sorted(permutations(players, 2))
    assert Counter(player for each in rounds for player in each.byes) == Counter(players * 2 * (count % 2))
