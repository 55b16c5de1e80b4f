"""No jump of the wall clock gives or takes time, or stalls a game."""

import random
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.players.services import computer_players
from games import engine
from games.domain import events
from games.domain.audit import audit
from games.domain.hearings import PAUSE
from games.domain.play import GAME
from games.domain.terms import Terms, TimeControl
from games.eventlog import store
from games.eventlog.chain import Fault
from games.models import Game
from games.services import disputes, play
from games.services.seats import view_for
from piquet_site.core import uptime
from tests.support.background import assert_log_is_sound, run_sweeps, stay_up
from tests.support.games import new_game, play_on, state_of

HOUR, YEAR = timedelta(hours=1), timedelta(days=365)
MINUTE, DAYS = Terms(clock=TimeControl(60)), Terms("rubicon", clock=TimeControl(200_000))


@pytest.fixture(autouse=True)
def _two_hours_up(db, time_machine):
    time_machine.move_to("2026-03-01 17:00 +0000", tick=False)
    uptime.beat()
    stay_up(time_machine, 7200)
    run_sweeps()


def shown(game_id):
    return view_for(state_of(game_id), None).time_left_ms


@pytest.mark.parametrize("noticed_by", ["heartbeat", "sweeps", "nobody"])
@pytest.mark.parametrize("jumps", [[-HOUR], [YEAR], [YEAR, -YEAR], [-HOUR, HOUR], [-timedelta(seconds=8)]])
def test_the_player_on_move_keeps_the_time_she_had(ann, bill, time_machine, jumps, noticed_by):
    game_id = new_game(ann, bill, MINUTE, first_dealer=1)
    stay_up(time_machine, 20)

    for jump in jumps:
        time_machine.shift(jump)
        if noticed_by == "heartbeat":
            uptime.beat()
        assert shown(game_id) == (40_000, 60_000)
        if noticed_by != "nobody":
            run_sweeps()
    uptime.beat()
    stay_up(time_machine, 10)
    run_sweeps()

    assert Game.objects.get().due_at == timezone.now() + timedelta(seconds=30)
    assert play_on(game_id, 1).time_left_ms == (30_000, 60_000)
    stay_up(time_machine, 60)
    run_sweeps()
    assert (state_of(game_id).outcome.ending, state_of(game_id).outcome.winner) == ("time", 0)
    assert_log_is_sound()


def test_a_move_made_in_a_year_that_no_heartbeat_saw_gives_nobody_that_year(ann, bill, time_machine):
    game_id = new_game(ann, bill, MINUTE, first_dealer=1)
    time_machine.shift(YEAR)
    play_on(game_id, 1)
    time_machine.shift(-YEAR)

    stay_up(time_machine, 60)
    run_sweeps()

    assert state_of(game_id).outcome.ending == "time"


def test_a_time_that_comes_round_twice_is_not_taken_for_the_other(ann, bill, time_machine):
    earlier, waiting = new_game(ann, bill, DAYS, first_dealer=1), new_game(ann, bill, DAYS, ready=False)
    stay_up(time_machine, 3600)
    time_machine.shift(-HOUR)
    later = new_game(ann, bill, DAYS, first_dealer=1)
    for user in (ann, bill):
        play.say_ready(waiting, user.player_id)
    stay_up(time_machine, 100)

    used = [400_000 - sum(play_on(each, 1).time_left_ms) // 1000 for each in (earlier, later, waiting)]

    assert used == [3700, 100, 100]
    assert_log_is_sound()


@pytest.mark.parametrize("seed", range(8))
def test_whatever_the_clock_does_a_player_is_charged_the_time_that_she_took(ann, bill, time_machine, seed):
    chance, left = random.Random(seed), [200_000_000, 200_000_000]
    game_id = new_game(ann, bill, DAYS, seed=str(seed))
    for _ in range(40):
        turn, step = state_of(game_id).turn, chance.choice(["think", "think", "jump", "move", "sweep"])
        if step == "think":
            stay_up(time_machine, seconds := chance.choice([6, 60, 3600]))
            left[turn] -= seconds * 1000
        elif step == "jump":
            time_machine.shift(chance.choice([-1, 1]) * chance.choice([6, 60, 3600, YEAR.total_seconds()]))
            uptime.beat()
        elif step == "move":
            play_on(game_id, 1)
        else:
            run_sweeps()
        assert shown(game_id) == tuple(left)
    assert_log_is_sound()


@pytest.mark.parametrize("jump", [-HOUR, HOUR])
def test_the_time_to_appear_and_a_disputes_pause_keep_their_length(ann, bill, time_machine, jump):
    seconds = int(PAUSE.total_seconds())
    unbegun, paused = new_game(ann, bill, ready=False, appear_within=seconds), new_game(ann, bill, MINUTE)
    play_on(paused, 1)
    disputes.raise_dispute(paused, ann.player_id, "Wait.")
    stay_up(time_machine, 20)
    time_machine.shift(jump)
    uptime.beat()

    states = []
    for wait in (seconds - 22, 2):
        stay_up(time_machine, wait)
        run_sweeps()
        states.append((state_of(unbegun).status, state_of(paused).paused_until is not None))

    assert states == [("waiting", True), ("closed", False)]
    assert_log_is_sound()


def test_the_computer_moves_after_the_clock_is_set_back(ann, settings, time_machine):
    settings.PIQUET_BOT_PAUSE = 0.5
    game_id = new_game(computer_players("club")[0], ann, first_dealer=1)
    time_machine.shift(-HOUR)

    run_sweeps()

    assert state_of(game_id).number == 2


def test_after_an_outage_the_table_and_the_home_page_show_the_credited_clock(
    ann, bill, api_of, browser_of, time_machine
):
    game_id = new_game(ann, bill, Terms(clock=TimeControl(3600)), first_dealer=1)
    stay_up(time_machine, 60)
    time_machine.shift(timedelta(minutes=30))
    uptime.beat()

    assert api_of(ann).get(f"/api/v1/games/{game_id}/view/").json()["view"]["time_left_ms"][0] == 3_540_000
    assert 3540000 in browser_of(ann).get(f"/games/{game_id}/").context["boot"]["view"]["time_left_ms"]
    run_sweeps()
    assert "59\xa0minutes left" in browser_of(ann).get("/").text


def test_verify_refuses_time_taken_with_no_jump_of_the_clock(ann, bill):
    game_id = new_game(ann, bill, MINUTE)
    with store.write(GAME, game_id) as writer:
        writer.append(events.ClockSetBack(0, -30_000))

    with pytest.raises(Fault, match="not set back"):
        audit(store.history(GAME, game_id))


def test_a_game_under_later_rules_is_refused_rather_than_scored_by_these(ann, bill, monkeypatch):
    with monkeypatch.context() as later_release:
        later_release.setattr(engine, "RULES_VERSION", engine.RULES_VERSION + 1)
        game_id = new_game(ann, bill)

    with pytest.raises(Fault, match="does not know version 2 of the rules"):
        audit(store.history(GAME, game_id))
