import random
from collections import Counter

import pytest

from tests.support.background import assert_log_is_sound
from tests.support.tournaments import new_tournament, play_rounds, points_of, start_next, tournament_of
from tournaments.domain import draw
from tournaments.domain.standings import find_standings
from tournaments.models import Entry
from tournaments.services import results

pytestmark = pytest.mark.django_db


def by_chance(seed):
    rng = random.Random(seed)
    return lambda t, match: rng.choice([(105, 60), (60, 105)])


def meetings(t):
    return Counter(frozenset(match.players) for match in t.matches)


def byes(t):
    return Counter(player for each in t.rounds for player, why in each.sheet.sit_outs.items() if why == "bye")


@pytest.mark.parametrize(("players", "rounds"), [(6, 5), (8, 7)])
def test_a_small_swiss_finishes_with_no_rematch(players, rounds):
    t = play_rounds(new_tournament(players, rounds=rounds), totals=by_chance(players))

    assert set(meetings(t).values()) == {1}
    assert len(meetings(t)) == players * rounds // 2


def test_when_only_rematches_are_left_they_are_flagged_and_play_goes_on():
    t = play_rounds(new_tournament(4, rounds=4))

    assert [len(draw.find_faults(t, each.sheet)) for each in t.rounds] == [0, 0, 0, 2]


@pytest.mark.parametrize(("players", "rounds", "counts"), [(5, 5, [1] * 5), (3, 7, [2, 2, 3])])
def test_byes_are_shared_out_evenly(players, rounds, counts):
    t = play_rounds(new_tournament(players, rounds=rounds), totals=by_chance(1))

    assert sorted(byes(t).values()) == counts


@pytest.mark.parametrize("drawn", [True, False])
def test_a_round_of_draws_or_double_forfeits_is_followed_at_once(drawn):
    tournament = new_tournament(6, pace="interval", interval=0)
    for table in start_next(tournament).matches:
        if drawn:
            results.enter_result(tournament, 1, table, (80, 80), by=None)
        else:
            results.forfeit(tournament, 1, table, None, by=None)

    assert len(tournament_of(tournament).rounds) == 2
    assert set(points_of(tournament).values()) == {0.5 if drawn else 0}


@pytest.mark.parametrize(
    ("plan", "rounds", "ranks"),
    [
        ({"format": "round-robin"}, 5, [1, 2, 3, 4, 5]),
        ({"format": "double-round-robin"}, 10, [1, 2, 3, 4, 5]),
        ({"format": "knockout"}, 3, [1, 2, 3, 3, 5]),
        ({"format": "knockout", "third_place": True}, 3, [1, 2, 3, 4, 5]),
        ({"format": "double-knockout"}, 6, [1, 2, 3, 4, 5]),
        ({"format": "round-robin", "playoff": 4}, 7, [1, 2, 3, 3, 5]),
    ],
)
def test_each_format_ends_with_the_best_player_first(plan, rounds, ranks):
    tournament = new_tournament(5, **plan)
    assert draw.count_rounds(tournament_of(tournament)) == rounds

    t = play_rounds(tournament)

    assert list(points_of(tournament)) == ["P1", "P2", "P3", "P4", "P5"]
    assert (
        [row.rank for row in find_standings(t)]
        == ranks
        == sorted(Entry.objects.values_list("rank", flat=True))
    )
    assert_log_is_sound()


@pytest.mark.parametrize(
    ("plan", "totals", "winner"),
    [
        ({"games": 2}, [(100, 1), (1, 100)], None),
        ({"games": 3}, [(100, 1), (100, 1), (1, 100)], 0),
        ({"games": 3, "best_of": True}, [(1, 100), (1, 100)], 1),
        ({"games": 2, "format": "knockout"}, [(100, 1), (1, 100), (50, 50), (1, 100)], 1),
    ],
)
def test_a_match_has_as_many_games_as_it_needs(plan, totals, winner):
    scores = iter(totals)
    t = play_rounds(new_tournament(2, rounds=1, **plan), totals=lambda t, match: next(scores))

    (match,) = t.matches
    assert (len(match.games), t.result_of(match).winner) == (len(totals), winner)
