import random
from collections import Counter

import pytest

from tournaments.pairing import (
    Decision,
    Label,
    SlotKind,
    Status,
    build_double_knockout,
    build_knockout,
    resolve_bracket,
)


def play(slots, seeds, choose=min):
    results = {}
    while not (state := resolve_bracket(slots, seeds, results)).finished:
        results |= {each.slot.id: Decision(each.players, choose(each.players)) for each in state.ready}
    return state, results


def test_top_seeds_get_the_byes():
    state = resolve_bracket(build_knockout(6), "abcdef", {})
    assert [each.winner for each in state.slots if each.status is Status.BYE] == ["a", "b"]
    assert [each.players for each in state.ready] == [("d", "e"), ("c", "f")]
    assert state.placings == ()


def test_slots_are_named_for_their_stage():
    assert list(dict.fromkeys(slot.label for slot in build_knockout(9, third_place=True))) == [
        Label(SlotKind.ROUND_OF, 16),
        *map(Label, [SlotKind.QUARTER_FINAL, SlotKind.SEMI_FINAL, SlotKind.THIRD_PLACE, SlotKind.FINAL]),
    ]


@pytest.mark.parametrize(
    ("slots", "ranks"),
    [
        (build_knockout(2, third_place=True), [1, 2]),
        (build_knockout(3, third_place=True), [1, 2, 3]),
        (build_knockout(7), [1, 2, 3, 3, 5, 5, 5]),
        (build_knockout(7, third_place=True), [1, 2, 3, 4, 5, 5, 5]),
        (build_double_knockout(8), [1, 2, 3, 4, 5, 5, 7, 7]),
    ],
)
def test_when_favourites_win_they_place_by_seed(slots, ranks):
    seeds = "abcdefgh"[: len(ranks)]
    assert play(slots, seeds)[0].placings == tuple(zip(ranks, seeds, strict=True))


@pytest.mark.parametrize("count", [*range(2, 19), 33])
def test_in_a_double_knockout_all_but_the_winner_lose_exactly_twice(count):
    seeds = [str(number) for number in range(count)]
    for seed in range(6):
        state, results = play(build_double_knockout(count), seeds, random.Random(seed).choice)
        losses = Counter(each.loser for each in state.slots if each.status is Status.DECIDED)
        assert losses.pop(state.placings[0][1], 0) <= ("reset" in results)
        assert list(losses.values()) == [2] * (count - 1)
        seats = [(each.slot.round, player) for each in state.slots for player in each.players if player]
        assert len(seats) == len(set(seats))


def test_the_first_drop_is_crossed_so_that_it_makes_no_rematch():
    for seed in range(20):
        _, results = play(build_double_knockout(16), "abcdefghijklmnop", random.Random(seed).choice)
        early = [
            frozenset(each.players) for key, each in results.items() if key[:2] in ("W1", "W2", "L1", "L2")
        ]
        assert len(early) == len(set(early)) == 20


def test_when_both_forfeit_the_next_opponent_goes_through():
    results = {"W1.1": Decision(("a", "d"), None), "W1.2": Decision(("b", "c"), "c")}
    state = resolve_bracket(build_knockout(4, third_place=True), "abcd", results)
    assert state.placings == ((1, "c"), (2, "b"), (3, "a"), (3, "d"))


def test_finalists_who_both_forfeit_are_not_first_in_an_unfinished_bracket():
    results = {
        "W1.1": Decision(("a", "d"), "a"),
        "W1.2": Decision(("b", "c"), "b"),
        "W2.1": Decision(("a", "b"), None),
    }
    state = resolve_bracket(build_knockout(4, third_place=True), "abcd", results)
    assert state.place_as_it_stands(dict.fromkeys("abcd", 0), ()) == ((2, "a"), (2, "b"), (3, "c"), (3, "d"))


def test_nobody_wins_a_final_that_both_forfeit():
    assert play(build_knockout(2), "ab", lambda _: None)[0].placings == ((2, "a"), (2, "b"))


@pytest.mark.parametrize("build", [build_knockout, build_double_knockout])
def test_forfeits_never_stop_a_bracket(build):
    rng = random.Random(0)
    for _ in range(100):
        seeds = "abcdefghijk"[: rng.randint(2, 11)]
        state, _ = play(build(len(seeds)), seeds, lambda pair: rng.choice([*pair, None]))
        assert sorted(player for _, player in state.placings) == list(seeds)


def test_a_reversed_semi_final_replaces_the_finalist_and_sets_the_final_aside():
    slots = build_knockout(4)
    _, results = play(slots, "abcd")
    state = resolve_bracket(slots, "abcd", results | {"W1.1": Decision(("a", "d"), "d")})
    assert [each.players for each in state.ready] == [("d", "b")]
    assert state.placings == ()
