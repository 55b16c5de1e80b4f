"""One `check` serves both the services and `verify`."""

import pytest

from games.domain import events as e
from games.domain.audit import audit
from games.domain.play import GAME
from games.domain.terms import Terms, TimeControl
from games.eventlog import store
from games.eventlog.chain import Fault
from games.services import play
from tests.support.background import assert_log_is_sound
from tests.support.games import new_game, next_move


@pytest.mark.parametrize(
    ("forge", "problem"),
    [
        (lambda game: e.TimeRanOut(0), "had not run out"),
        (lambda game: e.NotBegun(), "had not run out"),
        (lambda game: e.PlayResumed(), "had not run out"),
        (lambda game: e.DowntimeCredited(-1), "no clock was running"),
        (lambda game: e.LeftTable(0), "was not waiting"),
        (lambda game: e.GameReopened(), "not due"),
        (lambda game: e.SeatReady(0, "again", False), "not waiting for its players"),
        (lambda game: e.Moved(0, game.number, next_move(game), 999_000), "the time that the move took"),
        (lambda game: e.Moved(0, game.number, next_move(game), 600_000, 501), "allowed for the network"),
    ],
)
def test_an_event_that_verify_would_fail_is_never_written_by_a_service(ann, bill, forge, problem):
    game_id = new_game(ann, bill, Terms(clock=TimeControl(600)), first_dealer=1)

    with store.write(GAME, game_id, actor=ann.player_id) as writer:
        event = forge(writer.state)
        with pytest.raises(ValueError, match=problem):
            play.append_and_advance(writer, event)
        assert not writer.events
        writer.append(event, actor=ann.player_id if isinstance(event, e.SeatReady | e.Moved) else "")

    with pytest.raises(Fault, match=problem):
        audit(store.history(GAME, game_id))


def test_a_game_left_unclosed_fails_verify_until_its_next_write_closes_it(ann, bill):
    game_id = new_game(ann, bill)
    with store.write(GAME, game_id, actor=ann.player_id) as writer:
        writer.append(e.Resigned(0))
    with pytest.raises(Fault, match=r"game\.closed must follow"):
        audit(store.history(GAME, game_id))

    with store.write(GAME, game_id) as writer:
        play.check_clock(writer)

    assert [recorded.event.type for recorded in writer.events] == ["game.closed", "game.seed_revealed"]
    assert_log_is_sound()
