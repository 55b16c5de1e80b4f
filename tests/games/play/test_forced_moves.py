"""The server makes a move that leaves no choice, at its player's own pace."""

import random
from datetime import timedelta
from statistics import median

import pytest
from django.utils import timezone

from games.domain import pace
from games.domain.moves import Move
from games.domain.play import GAME
from games.domain.terms import Terms, TimeControl
from games.eventlog import store
from games.services import forced, play
from piquet_site.core import presence
from piquet_site.core.errors import Conflict
from tests.support.background import assert_log_is_sound, run_sweeps, stay_up
from tests.support.games import new_game, next_move, play_on, state_of

DAY = TimeControl(86_400, per_move=True)


@pytest.fixture(autouse=True)
def _stopped_time(time_machine):
    time_machine.move_to(timezone.now().replace(microsecond=0), tick=False)


@pytest.fixture
def reach_forced_card(ann, bill, time_machine):
    """Play, so many seconds a move, until somebody has several cards and may play only one."""

    def reach(clock, seconds):
        game = state_of(new_game(ann, bill, Terms(clock=clock)))
        while not (game.cards.earlier and game.cards.deal.lead and pace.find_forced_move(game)):
            stay_up(time_machine, seconds)
            game = play_on(game.id, 1)
        assert len(game.cards.deal.hands[game.turn]) > 1
        return game, game.setup.players[game.turn]

    return reach


def test_it_is_made_only_when_wanted_and_due_with_its_player_shown_at_the_table(
    reach_forced_card, time_machine
):
    game, player_id = reach_forced_card(DAY, 3600)
    topic, plan = GAME.stream(game.id), forced.plan_move(game.id, store.history(GAME, game.id)[-1].hash)
    forced.set_forced_moves(player_id, True)
    run_sweeps()
    assert (state_of(game.id).number, presence.who_has_open(topic)) == (game.number, set())

    stay_up(time_machine, plan.due_at - timezone.now() - timedelta(seconds=1))
    run_sweeps()
    assert (state_of(game.id).number, presence.who_has_open(topic)) == (game.number, {player_id})

    stay_up(time_machine, 1)
    forced.set_forced_moves(player_id, False)
    run_sweeps()
    forced.make_forced_move(game.id, game.number)
    assert state_of(game.id).number == game.number

    forced.set_forced_moves(player_id, True)
    run_sweeps()
    made = store.history(GAME, game.id)[-1]
    assert (made.event.move, made.event.number, made.actor) == (
        pace.find_forced_move(game),
        game.number,
        player_id,
    )
    stay_up(time_machine, 15)
    assert not presence.who_has_open(topic)
    assert_log_is_sound()


def test_an_empty_call_sent_just_after_the_server_made_it_counts_as_made(ann, bill):
    game, numbers = state_of(new_game(ann, bill, Terms("rubicon"))), {}
    while not pace.find_forced_move(game):
        numbers[game.turn], mover = game.number, game.setup.players[game.turn]
        game = play.make_move(game.id, mover, next_move(game), number=game.number, key=f"move-{game.number}")
    player_id, move = game.setup.players[game.turn], pace.find_forced_move(game)
    assert move.kind == "call"
    forced.set_forced_moves(player_id, True)
    forced.make_forced_move(game.id, game.number)

    after = play.make_move(game.id, player_id, move, number=game.number, key="late")

    assert after.number == game.number + 1
    with pytest.raises(play.StaleMove):
        play.make_move(game.id, player_id, Move("pique"), number=game.number, key="other")
    with pytest.raises(Conflict, match="used for a different move"):
        play.make_move(game.id, player_id, move, number=game.number, key=f"move-{numbers[game.turn]}")


@pytest.mark.parametrize("wanted", [True, False])
def test_whoever_wants_it_never_loses_on_time_on_one(reach_forced_card, time_machine, wanted):
    game, player_id = reach_forced_card(DAY, 60)
    forced.set_forced_moves(player_id, wanted)
    stay_up(time_machine, timedelta(hours=25))  # With no worker running.

    run_sweeps()

    after = state_of(game.id)
    assert (after.number - game.number, bool(after.outcome)) == ((1, False) if wanted else (0, True))
    assert_log_is_sound()


@pytest.mark.parametrize(("clock", "seconds"), [(TimeControl(1800), 6), (DAY, 7200), (None, 40)])
def test_it_takes_about_as_long_as_the_players_own_moves(reach_forced_card, clock, seconds):
    game, _player_id = reach_forced_card(clock, seconds)
    history = store.history(GAME, game.id)

    delays = [pace.choose_delay(game, history, random.Random(n)).total_seconds() for n in range(100)]

    assert 0.8 * seconds < median(delays) < 1.2 * seconds
    assert len(set(delays)) == 100


def test_its_clock_is_allowed_the_delay_of_the_players_own_last_move(ann, bill, time_machine):
    game = state_of(new_game(ann, bill, Terms(clock=TimeControl(1800))))
    while not (game.cards.deal.lead and pace.find_forced_move(game)):
        stay_up(time_machine, 1)
        move, lag = next_move(game), timedelta(milliseconds=100 + game.turn)
        game = play.make_move(
            game.id, game.setup.players[game.turn], move, number=game.number, key=f"k{game.number}", lag=lag
        )
    forced.set_forced_moves(game.setup.players[game.turn], True)
    stay_up(time_machine, 1)

    forced.make_forced_move(game.id, game.number)

    made = store.history(GAME, game.id)[-1].event
    assert (made.number, made.lag_ms) == (game.number, 100 + game.turn)
    assert_log_is_sound()


def test_it_spends_little_of_a_short_clock(reach_forced_card):
    game, _player_id = reach_forced_card(TimeControl(300), 12)
    history = store.history(GAME, game.id)

    longest = max(pace.choose_delay(game, history, random.Random(n)) for n in range(100))

    assert longest <= timedelta(milliseconds=game.time_left_ms[game.turn]) / 20 < timedelta(seconds=12)
