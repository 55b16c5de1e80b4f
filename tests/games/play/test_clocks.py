from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.players.services import computer_players
from games.domain.play import GAME
from games.domain.terms import Terms, TimeControl
from games.eventlog import store
from games.services import play
from piquet_site.core import uptime
from piquet_site.core.errors import Refusal
from tests.support.background import assert_log_is_sound, run_sweeps
from tests.support.games import new_game, next_move, play_on, state_of

MINUTE = Terms(clock=TimeControl(60, 5))


@pytest.fixture(autouse=True)
def _stopped_time(time_machine):
    time_machine.move_to(timezone.now().replace(microsecond=0), tick=False)


def stay_up(time_machine, seconds):
    for _ in range(seconds // 2):
        time_machine.shift(2)
        uptime.beat()


def test_a_move_costs_its_time_and_earns_the_increment(ann, bill, time_machine):
    game_id = new_game(ann, bill, MINUTE, first_dealer=1)
    time_machine.shift(20)

    assert play_on(game_id, 1).time_left_ms == (45_000, 60_000)


@pytest.mark.parametrize(("took", "lag", "excused"), [(2000, 120, 120), (2000, 1900, 500), (80, 300, 80)])
def test_a_little_of_the_networks_delay_is_not_charged(ann, bill, time_machine, took, lag, excused):
    game = state_of(new_game(ann, bill, MINUTE, first_dealer=1))
    time_machine.shift(timedelta(milliseconds=took))

    game = play.make_move(game.id, ann.player_id, next_move(game), number=1, lag=timedelta(milliseconds=lag))

    assert game.time_left_ms == (65_000 - took + excused, 60_000)
    assert store.history(GAME, game.id)[-1].event.lag_ms == excused
    assert_log_is_sound()


def test_a_slow_game_gives_the_same_time_for_every_move(ann, bill, time_machine):
    game_id = new_game(ann, bill, Terms(clock=TimeControl(86_400, per_move=True)), first_dealer=1)
    time_machine.shift(timedelta(hours=23))

    assert play_on(game_id, 1).time_left_ms == (86_400_000, 86_400_000)


def test_a_late_move_is_refused_and_the_sweep_ends_the_game(ann, bill, time_machine):
    game_id = new_game(ann, bill, MINUTE, first_dealer=1)
    stay_up(time_machine, 58)
    run_sweeps()
    assert state_of(game_id).outcome is None
    stay_up(time_machine, 2)

    with pytest.raises(Refusal, match="over"):
        play_on(game_id, 1)
    run_sweeps()

    outcome = state_of(game_id).outcome
    assert (outcome.ending, outcome.winner) == ("time", 1)
    assert_log_is_sound()


@pytest.mark.parametrize("heartbeat_is_back", [True, False])
def test_nobody_loses_time_to_an_outage(ann, bill, time_machine, heartbeat_is_back):
    game_id = new_game(ann, bill, MINUTE, first_dealer=1)
    stay_up(time_machine, 10)
    time_machine.shift(timedelta(minutes=10))
    if heartbeat_is_back:
        uptime.beat()

    run_sweeps()

    assert play_on(game_id, 1).time_left_ms == (55_000, 60_000)
    assert_log_is_sound()


@pytest.mark.parametrize(("comes", "winner"), [(True, 0), (False, None)])
def test_a_player_who_does_not_come_loses_unplayed(ann, bill, time_machine, comes, winner):
    game_id = new_game(ann, bill, ready=False, appear_within=300)
    if comes:
        play.say_ready(game_id, ann.player_id)
    time_machine.shift(300)

    run_sweeps()

    outcome = state_of(game_id).outcome
    assert (outcome.ending, outcome.winner) == ("no-show", winner)


def test_the_computer_pauses_so_that_a_person_can_follow(ann, settings, time_machine):
    settings.PIQUET_BOT_PAUSE = 0.5
    game_id = new_game(computer_players("club")[0], ann, first_dealer=1)
    run_sweeps()
    assert state_of(game_id).number == 1

    time_machine.shift(0.5)
    run_sweeps()

    assert state_of(game_id).number == 2


def test_two_computers_play_a_whole_game_unrated(db):
    game_id = new_game(*computer_players("club", 2), MINUTE, rated=True)

    run_sweeps()

    assert (state_of(game_id).outcome.ending, state_of(game_id).setup.rated) == ("played", False)
    assert_log_is_sound()
