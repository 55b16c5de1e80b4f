"""A clock that is set forward by mistake, and soon set back, has done nothing that cannot be undone."""

from datetime import timedelta

import pytest
from django.utils import timezone

from piquet_site import health
from piquet_site.core import uptime
from tests.support.background import assert_log_is_sound, run_sweeps, stay_up
from tests.support.leagues import START, Pair, league_of, new_league, open_next
from tests.support.tournaments import new_tournament, start_next, tournament_of
from tournaments.domain import schedule
from tournaments.leagues.services.fixtures import accept_offer, make_offer

HOUR, DAY, YEAR = timedelta(hours=1), timedelta(days=1), timedelta(days=365)


class Computer:
    """Its wall clock can be set. Its other clock only runs on, also in sleep."""

    def __init__(self, time_machine):
        self.wall, self.started = time_machine, START - DAY

    def boot(self):
        self.booted_at = uptime.beat()
        self.run(2 * HOUR)

    def run(self, length):
        stay_up(self.wall, length)
        run_sweeps()

    def sleep(self, length):
        self.wall.shift(length)
        run_sweeps()  # A worker may notice before the heartbeat does.
        self.booted_at = uptime.beat(self.booted_at)
        run_sweeps()

    def set_clock(self, *steps):
        for step in steps:
            self.started += step
            self.sleep(step)


@pytest.fixture
def computer(db, time_machine, monkeypatch):
    time_machine.move_to(START, tick=False)
    computer = Computer(time_machine)
    monkeypatch.setattr(uptime, "time_since_boot", lambda: timezone.now() - computer.started)
    computer.boot()
    return computer


@pytest.fixture
def paper_round(computer, ann, bill):
    key = new_tournament([ann, bill], venue="paper", rounds=1, round_length=500)
    start_next(key)
    computer.run(200)
    return key


@pytest.mark.parametrize("steps", [[YEAR], [YEAR, -YEAR], [-HOUR, HOUR], [DAY, DAY, -DAY]])
def test_a_paper_round_keeps_the_time_that_it_had(computer, paper_round, steps):
    computer.set_clock(*steps)

    assert schedule.round_ends_at(tournament_of(paper_round)) == timezone.now() + timedelta(seconds=300)
    computer.run(300)
    assert tournament_of(paper_round).rounds[0].time_called
    assert_log_is_sound()


def test_a_paper_round_runs_on_while_the_laptop_sleeps(computer, paper_round):
    computer.sleep(HOUR)

    assert tournament_of(paper_round).rounds[0].time_called


@pytest.mark.parametrize("steps", [[YEAR, -YEAR], [YEAR, YEAR, -YEAR, -YEAR]])
def test_no_announced_round_opens(computer, olga, ann, bill, cara, steps):
    league_id = new_league([olga, ann, bill, cara])
    open_next(league_id)
    before = league_of(league_id).fixtures

    for step in steps:
        computer.set_clock(step)
        computer.run(300)

    assert league_of(league_id).fixtures == before


def test_an_agreed_time_stands_until_the_new_clock_is_believed(computer, ann, bill):
    pair, at = Pair([ann, bill]), timezone.now() + DAY
    make_offer(*pair.ids, by=ann, times=[at])
    accept_offer(*pair.ids, at, by=bill)
    agreed = pair.fixture

    computer.set_clock(YEAR)
    computer.run(300)
    assert "jumped forward by 1\xa0year" in health.find_problems()[0]
    computer.set_clock(-YEAR)
    assert (pair.fixture, health.find_problems()) == (agreed, [])

    computer.set_clock(2 * DAY)
    assert pair.fixture.appointment
    computer.run(uptime.PROBATION)
    assert (pair.fixture.appointment, health.find_problems()) == (None, [])
