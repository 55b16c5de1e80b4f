from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.services import play
from tests.support.background import assert_log_is_sound, run_sweeps
from tests.support.tournaments import new_tournament, play_rounds, start_next, tournament_of
from tournaments.domain import schedule
from tournaments.services import results
from tournaments.services.advance import advance
from tournaments.services.games import CHANGED_GAMES

pytestmark = pytest.mark.django_db


def test_a_late_result_takes_the_queries_of_an_early_one():
    key, counts = new_tournament(8, rounds=5), []
    for number in (1, 5):
        play_rounds(key, 3 * (number > 1))
        start_next(key)
        advance(key)
        with CaptureQueriesContext(connection) as queries:
            results.enter_result(key, number, 1, (105, 60), by=None)
            advance(key)
        counts.append(len(queries))
        for table in (2, 3, 4):
            results.enter_result(key, number, table, (105, 60), by=None)
    assert counts[0] == counts[1]


@pytest.mark.parametrize("names_the_game", [True, False])
def test_a_change_to_a_game_of_a_past_round_is_taken_in(names_the_game):
    key = new_tournament(4, rounds=3)
    game = play_rounds(key, 2).match_at(1, 1).games[0]
    play.enter_result(game.id, (3, 140), actor="", reason="The slip was misread")
    if not names_the_game:
        CHANGED_GAMES.clear(CHANGED_GAMES.read(key))
        CHANGED_GAMES.put(key)

    run_sweeps()

    assert tournament_of(key).match_at(1, 1).counted[0].totals == (3, 140)
    assert not CHANGED_GAMES.read(key)


def test_time_is_called_on_a_match_replayed_in_an_earlier_round(time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    key = new_tournament(16, format="double-knockout", round_length=1800)
    match = play_rounds(key, 3).match_at(1, 1)
    time_machine.shift(timedelta(hours=2))
    results.enter_result(key, 1, 1, match.counted[0].totals[::-1], by=None, reason="The slip was misread")
    results.rule_on_bracket(key, replay=True, by=None, reason="The wrong player went through")
    t = tournament_of(key)
    assert (t.current_round.number, len(t.rounds)) == (2, 3)
    assert schedule.round_ends_at(t) == timezone.now() + timedelta(minutes=30)

    for seconds, called in [(1799, False), (1, True)]:
        time_machine.shift(seconds)
        run_sweeps()
        assert tournament_of(key).rounds[1].time_called == called
    assert_log_is_sound()
