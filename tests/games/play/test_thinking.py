import multiprocessing
import os
import threading
import time
from concurrent.futures.process import BrokenProcessPool
from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.utils import timezone

from accounts.players.services import computer_players
from games import tasks
from games.domain.terms import Terms
from games.services import play
from piquet_site.core import thinking
from piquet_site.server.workers import running_workers
from tests.support.background import assert_log_is_sound, at_once, run_sweeps, wait_until
from tests.support.games import new_game, play_on, state_of

EXPERT = 1


@pytest.fixture
def game_id(ann):
    """The expert is elder, and must discard."""
    return new_game(ann, computer_players("expert")[0], Terms("rubicon"), first_dealer=0)


def meanwhile(monkeypatch, happen):
    """Have something happen while the expert thinks."""
    compute = thinking.children.compute

    def interrupted(*args):
        happen()
        return compute(*args)

    monkeypatch.setattr(thinking.children, "compute", interrupted)


def test_the_expert_plays_a_deal_through_the_sweeps(game_id):
    while state_of(game_id).cards.number == 1:
        run_sweeps()
        assert state_of(game_id).turn != EXPERT
        play_on(game_id, until=lambda game: game.turn == EXPERT or game.cards.number > 1)
    assert len(state_of(game_id).cards.earlier[0].tricks) == 12
    assert_log_is_sound()


@pytest.mark.django_db(transaction=True)
def test_a_person_can_resign_while_the_expert_thinks_and_its_answer_is_dropped(game_id, ann, monkeypatch):
    def resign():
        assert not connection.in_atomic_block
        [game] = at_once(lambda: play.resign(game_id, ann.player_id))
        assert game.outcome.ending == "resigned"

    meanwhile(monkeypatch, resign)
    tasks.think_for_computer(game_id)
    assert state_of(game_id).number == 1


def test_of_two_thoughts_on_one_move_only_the_first_is_played(game_id, monkeypatch):
    def think_too():
        monkeypatch.undo()
        tasks.think_for_computer(game_id)
        play_on(game_id, until=lambda game: game.turn == EXPERT)

    meanwhile(monkeypatch, think_too)
    tasks.think_for_computer(game_id)
    assert (state_of(game_id).turn, state_of(game_id).number) == (EXPERT, 3)


def test_the_sweep_asks_for_a_thought_once_and_again_only_if_it_is_lost(game_id, monkeypatch):
    sent = []
    monkeypatch.setattr(
        tasks.think_for_computer, "apply_async", lambda args, **how: sent.append(how["queue"])
    )
    for _ in range(5):
        tasks.sweep_computer_turns()
    assert sent == ["thinking"]
    with time_machine.travel(timezone.now() + timedelta(seconds=thinking.PATIENCE_SECONDS + 1)):
        tasks.sweep_computer_turns()
    assert sent == ["thinking", "thinking"]


def test_thinking_is_done_in_another_process_which_is_replaced_if_it_dies():
    first = thinking.children.compute(os.getpid)
    with pytest.raises(BrokenProcessPool):
        thinking.children.compute(os._exit, 1)
    assert thinking.children.compute(os.getpid) not in (first, os.getpid())


@pytest.mark.django_db(transaction=True)
def test_with_every_thinker_busy_other_work_goes_on_and_stopping_drops_the_thoughts(ann, monkeypatch):
    busy, compute = threading.Semaphore(0), thinking.children.compute

    def think_for_an_hour(*args):
        busy.release()
        return compute(time.sleep, 3600)

    monkeypatch.setattr(thinking.children, "compute", think_for_an_hour)
    # More than the ordinary worker has threads.
    stuck = [new_game(ann, expert, first_dealer=0) for expert in computer_players("expert", 5)]
    with running_workers():
        assert all(busy.acquire(timeout=60) for _ in range(thinking.THREADS))
        other = new_game(*computer_players("club", 2))
        wait_until(lambda: state_of(other).outcome)
        assert not busy.acquire(blocking=False)
    assert multiprocessing.active_children() == []
    assert {state_of(game_id).number for game_id in stuck} == {1}
