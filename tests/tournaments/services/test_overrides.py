import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Game, Text
from games.services.paper import report_result
from piquet_site.core.errors import Refusal
from tests.support.background import assert_log_is_sound
from tests.support.games import sit_down
from tests.support.tournaments import (
    finish_round,
    games_of,
    new_players,
    new_tournament,
    play_rounds,
    points_of,
    start_next,
    tournament_of,
)
from tournaments.services import ending, entries, organising, results, rounds

pytestmark = pytest.mark.django_db


def reverse(tournament, match):
    t = tournament_of(tournament)
    totals = t.result_of(t.match_at(*match.key)).scores[::-1]
    results.enter_result(tournament, *match.key, totals, by=None, reason="Slip misread")


def test_the_next_round_waits_for_a_table_and_names_it():
    tournament = new_tournament(4, pace="interval", interval=0)
    start_next(tournament)
    results.enter_result(tournament, 1, 1, (101, 3), by=None)

    with pytest.raises(Refusal, match="Table 2 has no result yet"):
        start_next(tournament)
    assert len(tournament_of(tournament).rounds) == 1


def test_a_swap_that_makes_a_rematch_warns_and_takes_a_reason(olga):
    tournament = new_tournament(4)
    first, second = play_rounds(tournament, 1).rounds[0].matches[1].players
    rounds.draft_round(tournament, 2, by=olga)
    table = next(table for table in tournament_of(tournament).draft.sheet.tables if first in table.players)
    opponent = next(player for player in table.players if player != first)

    with pytest.raises(Refusal, match="met in round 1"):
        rounds.swap_players(tournament, opponent, second, by=olga)
    rounds.swap_players(tournament, opponent, second, by=olga, reason="They share a car")

    assert {first, second} in [set(match.players) for match in start_next(tournament).matches.values()]
    assert Text.objects.get(author=olga.player_id).body == "They share a car"


def test_a_bye_moved_by_hand_is_only_the_new_players():
    players = new_players(5)
    tournament = new_tournament(players)
    rounds.draft_round(tournament, 1, by=None)

    rounds.draft_round(tournament, 1, by=None, bye=players[0].id)

    assert start_next(tournament).sheet.sit_outs == {players[0].id: "bye"}
    assert sum(points_of(tournament).values()) == points_of(tournament)["P1"] == 1


def test_pairs_are_kept_apart_and_tables_stay_fixed():
    players = new_players(4)
    tournament = new_tournament(players)
    entries.keep_apart(tournament, players[0].id, players[2].id, by=None)
    entries.change_seating(tournament, players[0].id, table=7, by=None)

    seated = start_next(tournament).matches[7].players

    assert players[0].id in seated
    assert players[2].id not in seated


def test_correcting_round_one_moves_the_standings_and_no_pairing():
    tournament = new_tournament(8, rounds=5)
    match = play_rounds(tournament, 3).rounds[0].matches[1]
    start_next(tournament)
    sheets = [each.sheet for each in tournament_of(tournament).rounds]

    with pytest.raises(Refusal, match="give a reason"):
        results.enter_result(tournament, 1, 1, (1, 100), by=None)
    reverse(tournament, match)

    assert points_of(tournament)["P1"] == 2
    assert [each.sheet for each in tournament_of(tournament).rounds] == sheets
    assert_log_is_sound()


def test_a_reversed_semi_final_replaces_a_paper_finalist_once_the_desk_says_so():
    tournament = new_tournament(4, format="knockout", third_place=True)
    semi = play_rounds(tournament, 1).rounds[0].matches[1]
    old_game = start_next(tournament).matches[1].games[0]

    reverse(tournament, semi)
    assert tournament_of(tournament).match_at(2, 1).open_game == old_game
    results.rule_on_bracket(tournament, replay=True, by=None, reason="They had not sat down")
    finish_round(tournament)

    assert list(points_of(tournament)) == ["P2", "P4", "P1", "P3"]
    assert Game.objects.get(id=old_game.id).ending == "annulled"


@pytest.mark.parametrize(("replay", "order"), [(True, ["P2", "P4"]), (False, ["P1", "P2"])])
def test_once_the_final_has_begun_the_organiser_must_rule(replay, order):
    tournament = new_tournament(4, format="knockout")
    semi = play_rounds(tournament).rounds[0].matches[1]

    reverse(tournament, semi)
    with pytest.raises(Refusal, match="must rule"):
        start_next(tournament)
    results.rule_on_bracket(tournament, replay=replay, by=None, reason="Agreed by all")
    finish_round(tournament)

    assert (tournament_of(tournament).status, list(points_of(tournament))[:2]) == ("finished", order)
    assert_log_is_sound()


def test_a_correction_that_decides_a_match_calls_off_its_next_game():
    tournament = new_tournament(2, rounds=1, games=3, best_of=True)
    start_next(tournament)
    for totals in [(100, 1), (1, 100)]:
        results.enter_result(tournament, 1, 1, totals, by=None)
    second = tournament_of(tournament).match_at(1, 1).games[1]

    results.enter_result(tournament, 1, 1, (100, 1), by=None, reason="Wrong way round", game_id=second.id)

    assert (tournament_of(tournament).status, Game.objects.unfinished().count()) == ("finished", 0)


def test_a_forfeit_is_undone_by_one_more_event():
    tournament = new_tournament(4)
    start_next(tournament)
    results.forfeit(tournament, 1, 1, 1, by=None)

    results.lift_forfeit(tournament, 1, 1, by=None, reason="She was parking")
    finish_round(tournament)

    assert points_of(tournament)["P1"] == 1


def test_a_round_can_be_taken_back_only_until_somebody_has_begun_it():
    tournament = new_tournament(4, pace="interval", interval=0)
    sheet = start_next(tournament).sheet

    rounds.take_back_round(tournament, 1, by=None)
    t = tournament_of(tournament)
    assert (t.status, t.draft.sheet, Game.objects.unfinished().count()) == ("open", sheet, 0)

    start_next(tournament)
    results.enter_result(tournament, 1, 1, (100, 1), by=None)
    with pytest.raises(Refusal, match="has begun"):
        rounds.take_back_round(tournament, 1, by=None)


def test_rounds_can_be_added_to_a_finished_swiss_and_dropped_again():
    tournament = new_tournament(6, rounds=1)
    play_rounds(tournament)

    organising.set_rounds(tournament, 3, by=None)
    assert play_rounds(tournament, 1).status == "running"
    organising.set_rounds(tournament, 2, by=None)

    assert tournament_of(tournament).status == "finished"
    with pytest.raises(Refusal, match="cannot be dropped"):
        organising.set_rounds(tournament, 1, by=None)


def test_cancelling_calls_off_what_is_unfinished():
    tournament = new_tournament(4)
    start_next(tournament)
    results.enter_result(tournament, 1, 1, (100, 1), by=None)

    ending.cancel(tournament, "Fire alarm", by=None)

    assert sorted(Game.objects.values_list("ending", flat=True)) == ["annulled", "entered"]
    with pytest.raises(Refusal, match="was cancelled"):
        start_next(tournament)


def test_an_organiser_cannot_set_the_result_of_her_own_online_game(olga, ann):
    tournament = new_tournament([olga, ann], venue="online")
    start_next(tournament)

    with pytest.raises(Refusal, match="Another director"):
        results.enter_result(tournament, 1, 1, (100, 0), by=olga, reason="I was ahead")


@pytest.mark.parametrize("venue", ["online", "paper"])
def test_an_organiser_can_concede_her_own_begun_or_disputed_match_but_not_take_it(olga, ann, venue):
    tournament = new_tournament([olga, ann], venue=venue)
    hers = start_next(tournament).matches[1].players.index(olga.player_id)
    (game,) = games_of(tournament)
    if venue == "online":
        sit_down(game)
    else:
        report_result(game, ann.player_id, (104, 61))
        report_result(game, olga.player_id, (61, 104))

    for winner in (hers, None):
        with pytest.raises(Refusal, match="Another director"):
            results.forfeit(tournament, 1, 1, winner, by=olga, reason="I was ahead")
    with pytest.raises(Refusal, match="Another director"):
        entries.withdraw(tournament, ann.player_id, by=olga)

    results.forfeit(tournament, 1, 1, 1 - hers, by=olga)
    assert points_of(tournament) == {"Ann": 1, "Olga": 0}


def test_publishing_a_paper_round_takes_the_same_queries_for_any_field():
    counts = []
    for size in (8, 64):
        tournament = new_tournament(size)
        play_rounds(tournament, 1)
        with CaptureQueriesContext(connection) as queries:
            rounds.start_round(tournament, 2, by=None)
        counts.append(len([query for query in queries if "SAVEPOINT" not in query["sql"]]))

    assert counts[0] == counts[1] <= 25
