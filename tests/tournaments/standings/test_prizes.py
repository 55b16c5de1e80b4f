"""Who takes which prize."""

import random

import pytest

from tournaments.standings.prizes import Offer, award

ALL, JUNIORS = "abcdef", "ade"


def overall(place):
    return Offer("overall", ALL, place)


def junior(place):
    return Offer("junior", JUNIORS, place)


@pytest.mark.parametrize(
    ("offers", "ranks", "takers"),
    [
        ([overall(1), overall(2), junior(1), junior(2)], "123456", ["a", "b", "d", "e"]),
        ([junior(1), overall(1), overall(2)], "123456", ["a", "b", "c"]),
        ([overall(2), overall(1)], "123456", ["b", "a"]),
        # Another prize further up does not move a place that is still free.
        ([junior(1), overall(5)], "123456", ["a", "e"]),
        ([overall(1), overall(2), overall(3)], "113456", ["ab", "ab", "c"]),
        ([overall(1), overall(2), junior(1)], "122256", ["a", "bcd", "e"]),
        ([overall(1), junior(1), overall(2), overall(3), overall(4)], "122256", ["a", "d", "bc", "bc", "e"]),
        ([overall(1), junior(1), junior(2), junior(3)], "123446", ["a", "de", "de", ""]),
        ([overall(7)], "123456", [""]),
    ],
)
def test_a_prize_goes_to_its_place_or_passes_down_and_those_level_share(offers, ranks, takers):
    assert ["".join(each) for each in award(offers, dict(zip(ALL, map(int, ranks), strict=True)))] == takers


def test_one_who_is_barred_keeps_a_place_and_takes_nothing():
    ranks = {player: rank for rank, player in enumerate(ALL, 1)}
    assert award([overall(1), junior(3), junior(1)], ranks, barred="ae") == [["b"], [], ["d"]]


def test_nobody_takes_more_than_one_prize_s_worth_whatever_the_order_of_those_level():
    chance = random.Random(1)
    for _ in range(300):
        ranks = dict(zip(ALL, sorted(chance.choices(range(1, 5), k=6)), strict=True))
        offers = chance.sample([kind(place) for kind in (overall, junior) for place in (1, 2, 3, 4)], 5)
        taken = award(offers, ranks)
        assert all(sum(1 / len(each) for each in taken if player in each) < 1.001 for player in ALL)
        assert all(set(each) <= set(offer.players) for offer, each in zip(offers, taken, strict=True))
        shuffled = dict(sorted(ranks.items(), key=lambda each: (each[1], chance.random())))
        assert list(map(sorted, award(offers, shuffled))) == taken
