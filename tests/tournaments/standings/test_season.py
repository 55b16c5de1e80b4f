import pytest

from tournaments.standings import SeasonMethod, rank_season

NIGHTS = [
    {"steady": 200, "strong": 300},
    {"steady": 200, "guest": 300},
    {"steady": 100, "strong": 300},
    {"steady": 250},
    {"steady": 200, "strong": 300},
]


@pytest.mark.parametrize(
    ("method", "options", "expected"),
    [
        (SeasonMethod.TOTAL, {}, [(1, "steady", 9.5), (2, "strong", 9), (3, "guest", 3)]),
        (SeasonMethod.BEST, {"best": 3}, [(1, "strong", 9), (2, "steady", 6.5), (3, "guest", 3)]),
        (SeasonMethod.AVERAGE, {}, [(1, "strong", 3), (1, "guest", 3), (3, "steady", 1.9)]),
        (SeasonMethod.AVERAGE, {"min_nights": 2}, [(1, "strong", 3), (2, "steady", 1.9), (3, "guest", 3)]),
    ],
)
def test_a_strong_player_who_misses_two_nights_can_still_lead(method, options, expected):
    rows = rank_season(NIGHTS, method, **options)
    assert [(row.rank, row.player, float(row.value)) for row in rows] == expected


def test_nights_that_do_not_count_are_marked():
    steady = rank_season(NIGHTS, SeasonMethod.BEST, best=3)[1]
    assert [night.number for night in steady.nights if night.cut] == [3, 5]
