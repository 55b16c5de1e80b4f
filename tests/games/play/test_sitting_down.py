"""No clock starts for a player who has left the page, and nobody's starts untold."""

import pytest
from django.db import connection
from django.urls import reverse

from accounts.mail.models import Mail
from games.domain.decisions import Reopen
from games.domain.hearings import PAUSE
from games.domain.terms import Terms, TimeControl
from games.notices.turns import sweep_seen_starts
from games.services import disputes, play
from games.tasks import check_clock
from piquet_site.core import uptime
from tests.support.background import assert_log_is_sound, run_sweeps, stay_up
from tests.support.disputes import rule
from tests.support.games import new_game, play_on, state_of
from tests.support.notices import told

QUICK = Terms(clock=TimeControl(300))
CALLED_BACK = "Bill is at the table. Come back now to begin your game."
BEGAN = "Your game with Bill has begun. Your clock runs whenever it is your turn."


@pytest.fixture(autouse=True)
def _site_is_up(db, time_machine):
    time_machine.move_to("2026-03-01 19:00 +0000", tick=False)
    uptime.beat()


@pytest.fixture
def sit(browser_of):
    def press_ready(user, game_id, entropy=""):
        return browser_of(user).post(reverse("game-sit", args=[game_id]), {"entropy": entropy}, follow=True)

    return press_ready


def test_the_deal_waits_for_a_player_who_was_ready_and_left(ann, bill, sit, time_machine, settings):
    settings.EMAIL_URL = "smtp://127.0.0.1"
    game_id = new_game(ann, bill, QUICK, ready=False, rated=True)
    sit(ann, game_id, "first")
    stay_up(time_machine, 600)

    sit(bill, game_id)
    assert state_of(game_id).left_table == {0}
    assert told(ann) == [CALLED_BACK]
    assert [mail.to for mail in Mail.objects.all()] == [ann.player.email]
    stay_up(time_machine, 3600)
    run_sweeps()
    assert state_of(game_id).status == "waiting"

    sit(ann, game_id, "second")
    assert (state_of(game_id).status, told(ann), len(told(bill))) == ("waiting", [], 1), "Now Bill has left."
    stay_up(time_machine, 2)
    sit(bill, game_id)

    game = state_of(game_id)
    assert (game.status, game.time_left_ms, game.entropy[0]) == ("playing", (300_000, 300_000), "first")
    assert (told(ann), told(bill)) == ([BEGAN], [])
    assert_log_is_sound()


@pytest.mark.parametrize(("bill_comes_after", "ann_has"), [(60, 540), (598, 300)])
def test_a_player_who_never_comes_back_has_fair_time_and_loses_unplayed(
    ann, bill, sit, time_machine, bill_comes_after, ann_has
):
    game_id = new_game(ann, bill, QUICK, ready=False, rated=True, appear_within=600)
    sit(ann, game_id)
    stay_up(time_machine, bill_comes_after)
    sit(bill, game_id)
    sit(bill, game_id)

    stay_up(time_machine, ann_has - 2)
    run_sweeps()
    assert state_of(game_id).status == "waiting"
    stay_up(time_machine, 2)
    run_sweeps()

    outcome = state_of(game_id).outcome
    assert (outcome.ending, outcome.winner) == ("no-show", 1)
    assert CALLED_BACK not in told(ann)
    assert_log_is_sound()


def test_a_player_who_left_still_wins_if_the_opponent_never_comes(ann, bill, sit, time_machine):
    game_id = new_game(ann, bill, QUICK, ready=False, appear_within=600)
    sit(ann, game_id)
    stay_up(time_machine, 600)

    run_sweeps()

    assert state_of(game_id).outcome.winner == 0


@pytest.mark.parametrize(
    ("terms", "news"),
    [(Terms(), []), (Terms(clock=TimeControl(86_400, per_move=True)), ["It is your turn against Bill."])],
)
def test_a_slow_game_or_one_with_no_clock_begins_without_her(ann, bill, sit, time_machine, terms, news):
    game_id = new_game(ann, bill, terms, ready=False, first_dealer=1)
    sit(ann, game_id)
    stay_up(time_machine, 600)

    sit(bill, game_id)

    assert (state_of(game_id).status, told(ann)) == ("playing", news)


def test_a_program_is_ready_for_good_and_its_player_is_told(ann, bill, sit, api_of, time_machine):
    game_id = new_game(ann, bill, QUICK, ready=False)
    api_of(ann).post(f"/api/v1/games/{game_id}/ready/", {})
    stay_up(time_machine, 600)

    sit(bill, game_id)

    assert (state_of(game_id).status, told(ann), told(bill)) == ("playing", [BEGAN], [])


@pytest.mark.parametrize(("ending", "news"), [("resigned", []), ("time", [BEGAN])])
def test_the_notice_outlasts_the_game_only_if_she_lost_on_time(ann, bill, time_machine, ending, news):
    game_id = new_game(ann, bill, QUICK, first_dealer=1)

    if ending == "resigned":
        play.resign(game_id, bill.player_id)
    stay_up(time_machine, 300)
    run_sweeps()

    assert (state_of(game_id).outcome.ending, told(ann, kind="reminder")) == (ending, news)


def test_the_notices_of_those_who_have_moved_are_taken_back_together(
    ann, bill, cara, olga, django_assert_num_queries
):
    # Elder moves first. Each game's notice is for its first seat.
    for first, second, first_dealer in [(ann, bill, 1), (ann, cara, 0), (cara, olga, 1), (olga, bill, 1)]:
        play_on(new_game(first, second, QUICK, first_dealer=first_dealer), 1)
    assert [len(told(user, kind="reminder")) for user in (ann, cara, olga)] == [2, 1, 1]

    # PostgreSQL adds the lock and the announcement.
    with django_assert_num_queries(9 if connection.vendor == "sqlite" else 11):
        sweep_seen_starts()

    assert told(ann, kind="reminder") == [BEGAN.replace("Bill", "Cara")]
    assert told(cara, kind="reminder") == told(olga, kind="reminder") == []


def test_both_are_told_when_a_pause_ends_and_the_clock_runs_again(ann, bill, time_machine):
    game_id = new_game(ann, bill, QUICK)
    play_on(game_id, 2)
    disputes.raise_dispute(game_id, ann.player_id, "Wait.")
    stay_up(time_machine, PAUSE.total_seconds())

    run_sweeps()

    resumed = "Your game with {} has resumed. Your clock runs whenever it is your turn."
    assert told(ann, kind="reminder") == [resumed.format("Bill")]
    assert told(bill, kind="reminder") == [resumed.format("Ann")]


def test_the_notice_of_a_resumption_is_not_taken_back_for_a_move_before_the_pause(ann, bill, time_machine):
    game_id = play_on(new_game(ann, bill, QUICK), 2).id
    disputes.raise_dispute(game_id, ann.player_id, "Wait.")
    stay_up(time_machine, PAUSE.total_seconds())

    check_clock(game_id)
    sweep_seen_starts()

    assert told(ann, kind="reminder") == [BEGAN.replace("begun", "resumed")]


def test_the_other_player_is_told_once_that_a_game_was_called_off(ann, bill, browser_of):
    game_id = new_game(ann, bill, QUICK, ready=False)

    answers = [browser_of(bill).post(reverse("game-leave", args=[game_id])).status_code for _ in range(2)]

    assert answers == [302, 302]
    assert (told(ann, kind="challenge"), told(bill, kind="challenge")) == (
        ["Bill has called off your game."],
        [],
    )


def test_a_reopened_game_offers_resign_and_not_call_off(ann, bill, olga, browser_of):
    game_id = new_game(ann, bill, QUICK)
    play_on(game_id, 1)
    play.resign(game_id, ann.player_id)
    rule(game_id, olga, Reopen(0))
    client = browser_of(ann)

    page = client.get(f"/games/{game_id}/").text

    assert (state_of(game_id).status, "Call the game off" in page) == ("waiting", False)
    assert "Yes, resign this game" in page
    client.post(reverse("game-resign", args=[game_id]))
    assert state_of(game_id).outcome.ending == "resigned"
    assert_log_is_sound()
