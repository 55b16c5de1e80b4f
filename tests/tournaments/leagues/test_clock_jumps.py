"""A window is not left a year long by a clock that was wrong for a while."""

from datetime import timedelta

from piquet_site.core import uptime
from tests.support.background import assert_log_is_sound, run_sweeps
from tests.support.leagues import START, league_of, new_league, open_next

YEAR = timedelta(days=365)


def go_there_and_back(clock):
    for moment in (START, START + YEAR, START + timedelta(minutes=1)):
        clock.move_to(moment)
        uptime.beat()
        run_sweeps()


def test_a_fixture_closes_as_announced_after_a_jump_there_and_back(pair, clock):
    closes_at = pair.fixture.closes_at

    go_there_and_back(clock)

    assert (pair.fixture.closes_at, pair.fixture.settled) == (closes_at, False)
    assert_log_is_sound()


def test_so_do_the_fixtures_that_the_wrong_clock_opened_early(olga, ann, bill, cara, clock):
    league_id = new_league([olga, ann, bill, cara])
    open_next(league_id)
    first = league_of(league_id).open_fixtures[0]
    window = timedelta(days=league_of(league_id).plan_of(first).window_days)

    go_there_and_back(clock)

    fixtures = league_of(league_id).open_fixtures
    assert len(fixtures) == 6
    for fixture in fixtures:
        announced = first.closes_at + (fixture.round - 1) * window
        assert abs(fixture.closes_at - announced) <= timedelta(hours=1)  # Summer time may begin or end.
