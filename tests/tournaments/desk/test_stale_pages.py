"""An action acts once, on what its user saw, and not before they know what follows from it."""

import pytest

from accounts.models import Player
from games.models import Game, StoredEvent
from games.services.disputes import raise_dispute
from games.services.paper import report_result
from tests.support.notices import told
from tests.support.tournaments import finish_round, play_rounds, start_next
from tournaments.ladders.actions import ALL_DESK_ACTIONS as ACTIONS
from tournaments.services import entries, results, rounds


def test_a_forfeit_opened_before_the_round_was_paired_again_is_refused(desk_of):
    desk = desk_of(4)
    tables = start_next(desk.id).matches
    form = desk.form("forfeit", "desk-match", 1, 1)
    rounds.take_back_round(desk.id, 1, by=None)
    rounds.swap_players(desk.id, tables[1].players[0], tables[2].players[0], by=None)
    start_next(desk.id)

    said = desk.refused("forfeit", **form, winner=1)

    assert "this has changed. Round 1, table 1: P4 – P3." in said


def test_accepting_a_report_that_has_changed_is_refused(desk_of):
    desk = desk_of(4)
    match = start_next(desk.id).matches[1]
    report_result(match.games[0].id, match.players[0], (105, 60))
    button = desk.form("enter-result", first=105)

    report_result(match.games[0].id, match.players[0], (105, 80))
    assert "A player has reported 105–80." in desk.refused("enter-result", **button)

    report_result(match.games[0].id, match.players[1], (60, 105))
    assert "The players dispute the result." in desk.refused("enter-result", **button)
    assert Game.objects.get(id=match.games[0].id).disputed


def test_a_draft_that_was_made_again_after_a_withdrawal_is_not_published_unseen(desk_of):
    desk = desk_of(6)
    desk.do("draft-round", round=1)
    button = desk.form("publish-round")
    entries.withdraw(desk.id, desk.t.draft.sheet.tables[0].players[0], by=None)

    assert "Round 1 has another draft" in desk.refused("publish-round", **button)

    draft = desk.t.draft.sheet
    desk.do("publish-round", **desk.form("publish-round"))
    assert desk.t.rounds[0].sheet == draft


def test_an_old_add_a_round_does_not_drop_one(desk_of):
    desk = desk_of(8, rounds=3)
    button = desk.form("set-rounds", rounds=4)
    desk.do("set-rounds", rounds=5)

    assert "The number of rounds is now 5." in desk.refused("set-rounds", **button)


def test_an_old_withdrawal_does_not_forfeit_the_next_match(desk_of):
    desk = desk_of(4)
    player = start_next(desk.id).matches[1].players[0]
    form = desk.form("withdraw", "desk-player", player)
    finish_round(desk.id)
    start_next(desk.id)

    assert "Round 2, table 1" in desk.refused("withdraw", **form, forfeit="true")


def test_a_form_sent_twice_acts_once(desk_of):
    desk = desk_of(4, venue="online")
    form = desk.form("add-computers", "desk-add-players")

    desk.do("add-computers", **form, count=2)
    assert desk.do("add-computers", **form, count=2) == "That is done already."

    assert len(desk.t.entries) == 6


def test_a_program_that_repeats_a_request_with_its_key_does_not_enter_the_next_game(desk_of, olga, api_of):
    desk = desk_of(2, rounds=1, games=3, best_of=True)
    start_next(desk.id)
    slip = {"round": 1, "table": 1, "first": 104, "second": 61, "key": "slip-1"}

    for _ in range(2):
        assert (
            api_of(olga).post("/api/v1/organise/tournaments/winter-cup/enter-result/", slip).status_code
            == 200
        )

    assert len(desk.t.match_at(1, 1).counted) == 1


def test_every_action_takes_a_key():
    assert all("key" in action().fields for action in ACTIONS.values())


def test_a_second_slip_for_a_match_of_several_games_is_asked_which_game_it_is(desk_of):
    desk = desk_of(2, rounds=1, games=3, best_of=True)
    start_next(desk.id)

    def slip():
        return desk.form("forfeit", "desk-match", 1, 1) | {"first": 104, "second": 16}

    assert desk.do("enter-result", **slip() | {"second": 61}) == "Table 1, game 1: P1 104, P2 61."
    question = desk.refused("enter-result", **slip())
    assert "Game 1: The result is 104–61." in question
    assert "Which game is this? It is game 2 Correct game 1" in question
    # Without a page too, a reason shows that a correction is meant.
    assert "Which game" in desk.refused(
        "enter-result", round=1, table=1, first=104, second=16, reason="Misread"
    )


def test_a_result_that_overrides_a_report_or_a_dispute_asks_first(desk_of):
    desk = desk_of(4)
    one, two = start_next(desk.id).matches.values()
    report_result(one.games[0].id, one.players[0], (105, 60))
    report_result(two.games[0].id, two.players[0], (105, 60))
    report_result(two.games[0].id, two.players[1], (60, 105))

    asked = [
        desk.go_ahead(
            "enter-result", **desk.form("enter-result", "desk-match", 1, table), first=70, second=101
        )
        for table in (1, 2)
    ]

    assert "P1 has reported 105–60. That report is dropped." in asked[0]
    assert "The players are in dispute at this table." in asked[1]
    assert desk.t.unfinished == []


def test_taking_a_round_back_says_that_it_drops_a_forfeit_and_tells_the_players(
    desk_of, ann, bill, cara, olga
):
    desk = desk_of([ann, bill, cara, olga])
    start_next(desk.id)
    results.forfeit(desk.id, 1, 1, 0, by=None)

    asked = desk.go_ahead("take-back-round", **desk.form("take-back-round"))

    assert "Round 1, table 1: Ann – Cara. Its forfeit is dropped. The match at table 2 is called off" in asked
    assert desk.t.rounds == ()
    assert told(ann)[-2:] == [
        "Winter Cup, round 1: you win by forfeit against Cara.",
        "Winter Cup, round 1: your match with Cara is off, and does not count.",
    ]


def test_a_correction_that_changes_the_winner_of_a_finished_event_asks_first(desk_of):
    desk = desk_of(2, rounds=1)
    play_rounds(desk.id)
    form = desk.form("enter-result", "desk-match", 1, 1)

    assert "First place goes to P2." in desk.go_ahead(
        "enter-result", **form, first=60, second=105, reason="Misread"
    )


def test_a_withdrawal_that_strikes_out_results_asks_first(desk_of):
    desk = desk_of(6, format="round-robin")
    loser = play_rounds(desk.id, 1).match_at(1, 1).players[1]

    asked = desk.go_ahead("withdraw", **desk.form("withdraw", "desk-player", loser))

    assert "P6 has played under half of the round robin" in asked
    opponent, bystander = Player.objects.get(name="P1"), Player.objects.get(name="P2")
    assert told(opponent)[-1].endswith(
        "P6 left before playing half their matches, so yours with them does not count."
    )
    assert not any("P6" in text for text in told(bystander))

    entries.admit(desk.id, [Player.objects.get(id=loser)], by=None)
    assert told(opponent)[-1] == "Winter Cup: your match with P6 counts again."


@pytest.mark.parametrize("rounds_after", [0, 1])
def test_the_top_panel_names_a_dispute_raised_after_the_result_stood(desk_of, ann, bill, rounds_after):
    desk = desk_of([ann, bill], rounds=2)
    game = play_rounds(desk.id, 1 + rounds_after).match_at(1, 1).games[0]

    raise_dispute(game.id, bill.player_id, "The totals were swapped")

    assert "In dispute: round 1, table 1, Ann – Bill. Hear it" in desk.read()


def test_a_refused_action_writes_nothing(desk_of):
    desk = desk_of(4)
    start_next(desk.id)
    before = StoredEvent.objects.count()

    desk.refused("take-back-round", **desk.form("take-back-round"))

    assert (StoredEvent.objects.count(), Game.objects.unfinished().count()) == (before, 2)
