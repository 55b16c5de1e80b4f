from tournaments.pairing import Waiter, pair_queue


def test_the_longest_wait_gets_the_opponent_met_least_then_the_nearest():
    queue = [
        Waiter("a", 5, {"b": 1}),
        Waiter("b", 6, {"a": 1}),
        Waiter("c", 0, {}),
        Waiter("d", 8, {}),
        Waiter("e", 9, {}),
    ]
    assert pair_queue(queue) == [("a", "d"), ("b", "e")]


def test_two_who_have_just_met_wait_for_a_third_unless_they_are_alone():
    queue = [Waiter("a", 0, {"b": 1}, "b"), Waiter("b", 1, {"a": 1}, "a")]
    assert (pair_queue(queue), pair_queue(queue, alone=True)) == ([], [("a", "b")])


def test_they_do_not_wait_while_two_others_sit_down():
    queue = [
        Waiter("c", 0, {}),
        Waiter("d", 1, {}),
        Waiter("a", 8, {"b": 1}, "b"),
        Waiter("b", 9, {"a": 1}, "a"),
    ]
    assert pair_queue(queue) == [("c", "a"), ("d", "b")]


def test_two_who_are_kept_apart_never_meet():
    assert pair_queue([Waiter("a", 0, {}), Waiter("b", 1, {})], alone=True, apart=[("a", "b")]) == []
