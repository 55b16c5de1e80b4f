"""A round and the break after it keep their length, whatever the server's clock does."""

from datetime import timedelta

import pytest
from django.utils import timezone

from piquet_site.core import uptime
from tests.support.background import assert_log_is_sound, run_sweeps, stay_up
from tests.support.tournaments import finish_round, new_tournament, start_next, tournament_of
from tournaments.domain import schedule

HOUR, YEAR = timedelta(hours=1), timedelta(days=365)


@pytest.fixture(autouse=True)
def _two_hours_up(db, time_machine):
    time_machine.move_to("2026-03-01 17:00 +0000", tick=False)
    stay_up(time_machine, 7200)


def jump(time_machine, *steps):
    for step in steps:
        time_machine.shift(step)
        uptime.beat()
        run_sweeps()


@pytest.mark.parametrize(
    ("venue", "steps"),
    [("online", [-HOUR]), ("online", [HOUR]), ("online", [YEAR, -YEAR]), ("paper", [-HOUR])],
)
def test_a_round_keeps_the_time_that_it_had(ann, bill, time_machine, venue, steps):
    jump(time_machine, -HOUR)  # Before the round, which must not be moved for it.
    key = new_tournament([ann, bill], venue=venue, rounds=1, round_length=500)
    start_next(key)
    stay_up(time_machine, 200)

    jump(time_machine, *steps)

    assert schedule.round_ends_at(tournament_of(key)) == timezone.now() + timedelta(seconds=300)
    stay_up(time_machine, 300)
    run_sweeps()
    assert tournament_of(key).rounds[0].time_called
    assert_log_is_sound()


def test_the_next_round_does_not_wait_for_a_clock_that_was_set_back(ann, bill, time_machine):
    key = new_tournament([ann, bill], pace="interval", interval=60, rounds=2)
    start_next(key)
    finish_round(key)
    stay_up(time_machine, 20)
    jump(time_machine, -HOUR)

    rounds = []
    for seconds in (38, 2):
        stay_up(time_machine, seconds)
        run_sweeps()
        rounds.append(len(tournament_of(key).rounds))

    assert rounds == [1, 2]
