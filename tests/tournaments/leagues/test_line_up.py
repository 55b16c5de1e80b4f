from datetime import date, timedelta
from zoneinfo import ZoneInfo

from hypothesis import given, settings
from hypothesis import strategies as st

from tournaments.leagues.domain.line_up import count_divisions, line_up
from tournaments.leagues.domain.plan import LeaguePlan, plan_division
from tournaments.leagues.domain.schedule import fit_slow_game


def shared(tables, members, count, promoted=1):
    return ["".join(division) for division in line_up(tables, members, count, promoted)]


def test_the_top_and_the_bottom_change_places():
    assert shared(["abcd", "efgh", "ijkl"], "abcdefghijkl", 3) == ["abce", "dfgi", "hjkl"]


def test_a_place_that_falls_free_saves_the_relegated_player():
    assert shared(["abcd", "efgh"], "acdefghX", 2) == ["aced", "fghX"]


def test_promotion_passes_to_the_runner_up_when_the_winner_leaves():
    assert shared(["abcd", "efgh"], "abcdfghX", 2) == ["abcf", "dghX"]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.integers(2, 40), st.integers(2, 9), st.integers(0, 4), st.sets(st.integers(0, 60), min_size=2))
def test_every_member_gets_one_place_and_sizes_are_balanced(before, size, promoted, after):
    tables = line_up([], range(before), count_divisions(before, size), promoted)
    divisions = line_up(tables, sorted(after), count_divisions(len(after), size), promoted)
    sizes = [len(division) for division in divisions]
    assert sorted(player for division in divisions for player in division) == sorted(after)
    assert 2 <= min(sizes) >= max(sizes) - 1


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.integers(0, 90 * 24 * 60), st.integers(1, 5))
def test_a_slow_match_always_ends_within_its_window(minutes, games):
    fit = fit_slow_game(timedelta(minutes=minutes), games)
    if fit is None:
        assert minutes < games * 15 * 60
    else:
        clock, appear_within = fit
        assert appear_within >= 3600
        assert games * (appear_within + 2 * clock.seconds) <= minutes * 60


def test_rounds_open_at_midnight_on_both_sides_of_a_clock_change():
    zone = ZoneInfo("Europe/London")
    plan = plan_division(LeaguePlan(), 4, date(2027, 3, 15), zone)
    opening = [f"{time.astimezone(zone):%d %b %H:%M %Z}" for time in (plan.starts_at, *plan.round_times)]
    assert opening == ["15 Mar 00:00 GMT", "29 Mar 00:00 BST", "12 Apr 00:00 BST"]
