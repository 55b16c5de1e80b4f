import random
from collections import Counter
from itertools import combinations

import pytest

from tournaments.pairing import Fault, FaultKind, Pairing, find_faults, pair_swiss


def play(count, rounds, seed, leave_after=None):
    """A whole Swiss with random results."""
    rng = random.Random(seed)
    points = {f"p{number}": 0 for number in range(count)}
    history = []
    for number in range(1, rounds + 1):
        standing = sorted(points.items(), key=lambda item: -item[1])
        pairing = pair_swiss(standing, history, rounds_after=rounds - number)
        assert sorted([*(each for pair in pairing.pairs for each in pair), *pairing.byes]) == sorted(points)
        history.append(pairing)
        for first, second in pairing.pairs:
            share = rng.choice([0, 0, 50, 100, 100])
            points[first] += share
            points[second] += 100 - share
        for player in pairing.byes:
            points[player] += 100
        if number == leave_after:
            del points[rng.choice(list(points))]
    return history


def count_rematches(history):
    pairs = [frozenset(pair) for pairing in history for pair in pairing.pairs]
    return len(pairs) - len(set(pairs))


def level(players):
    return [(player, 0) for player in players]


def as_sets(pairing):
    return {"".join(sorted(pair)) for pair in pairing.pairs}


@pytest.mark.parametrize(
    ("count", "rounds", "events"),
    [(6, 5, 60), (8, 7, 30), (7, 7, 10), (10, 9, 5), (12, 11, 3), (16, 15, 1), (24, 9, 2), (41, 9, 2)],
)
def test_an_event_finishes_with_no_rematch(count, rounds, events):
    for seed in range(events):
        assert count_rematches(play(count, rounds, seed)) == 0


@pytest.mark.parametrize(("count", "rounds"), [(6, 4), (7, 4), (8, 5), (9, 5)])
def test_one_withdrawal_forces_no_rematch(count, rounds):
    for seed in range(30):
        assert count_rematches(play(count, rounds, seed, leave_after=1 + seed % (rounds - 1))) == 0


def test_round_one_is_top_half_against_bottom_half_with_the_last_seed_on_the_bye():
    assert pair_swiss(level("abcdefg"), [], rounds_after=3) == Pairing(
        (("a", "d"), ("e", "b"), ("c", "f")), ("g",)
    )


def test_round_one_of_a_large_field_is_top_half_against_bottom_half():
    pairing = pair_swiss(level(map(str, range(101))), [])
    assert {abs(int(a) - int(b)) for a, b in pairing.pairs} == {50}
    assert pairing.byes == ("100",)


def test_equal_points_meet():
    history = [Pairing((("a", "c"), ("b", "d")))]
    assert as_sets(pair_swiss([("a", 100), ("b", 100), ("c", 0), ("d", 0)], history)) == {"ab", "cd"}


def test_with_no_fresh_pairing_left_the_fewest_rematches_are_flagged():
    rounds = [("ad", "be", "cf"), ("ae", "bf", "cd"), ("af", "bd", "ce")]
    history = [Pairing(tuple(tuple(pair) for pair in pairs)) for pairs in rounds]
    pairing = pair_swiss(level("abcdef"), history, rounds_after=1)
    assert len(pairing.pairs) == 3
    assert [fault.kind for fault in pairing.faults] == [FaultKind.REMATCH]


def test_a_field_that_stays_level_is_paired_the_same_way_every_time():
    standing = level(map(str, range(61)))
    history = []
    for _ in range(5):
        (pairing,) = {pair_swiss(standing, history) for _ in range(3)}
        history.append(pairing)
    assert count_rematches(history) == 0


@pytest.mark.parametrize(("count", "rounds", "byes"), [(5, 5, [1] * 5), (3, 7, [2, 2, 3])])
def test_byes_are_shared_out(count, rounds, byes):
    for seed in range(10):
        had = Counter(player for pairing in play(count, rounds, seed) for player in pairing.byes)
        assert sorted(had.values()) == byes


def test_who_deals_first_is_balanced():
    lead = Counter()
    for pairing in play(40, 8, 1):
        for first, second in pairing.pairs:
            lead[first] += 1
            lead[second] -= 1
    assert max(map(abs, lead.values())) <= 2


def test_pairs_are_kept_apart_or_flagged():
    assert as_sets(pair_swiss(level("abcd"), [], apart=[("c", "a"), ("a", "b"), ("a", "x")])) == {"ad", "bc"}
    assert pair_swiss(level("ab"), [], apart=[("b", "a")]).faults == (
        Fault(FaultKind.KEPT_APART, ("a", "b")),
    )


def test_the_window_widens_when_near_neighbours_will_not_do():
    players = [str(number) for number in range(60)]
    pairing = pair_swiss(level(players), [Pairing(())], apart=combinations(players[:30], 2))
    assert (len(pairing.pairs), pairing.faults) == (30, ())


def test_a_field_of_one_or_none():
    assert pair_swiss(level("a"), []) == Pairing((), ("a",))
    assert pair_swiss([], []) == Pairing(())


def test_a_swap_that_makes_a_rematch_or_a_second_bye_is_named():
    history = [Pairing((("a", "b"), ("c", "d")), ("e",))]
    assert find_faults(Pairing((("b", "a"), ("c", "a")), ("e",)), history, [("a", "c")]) == (
        Fault(FaultKind.PAIRED_TWICE, ("a",)),
        Fault(FaultKind.REMATCH, ("b", "a"), (1,)),
        Fault(FaultKind.KEPT_APART, ("c", "a")),
        Fault(FaultKind.SECOND_BYE, ("e",), (1,)),
    )
