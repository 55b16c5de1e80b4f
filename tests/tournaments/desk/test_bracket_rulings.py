"""Corrections and ties that decide who plays in a knockout."""

import pytest

from accounts.models import Player
from games.models import Game
from piquet_site.core.errors import Refusal
from tests.support.background import assert_log_is_sound
from tests.support.notices import told
from tests.support.tournaments import (
    finish_round,
    new_players,
    new_tournament,
    play_rounds,
    points_of,
    start_next,
    tournament_of,
)
from tournaments.domain import schedule
from tournaments.services import entries, results

pytestmark = pytest.mark.django_db


def names(players):
    return {Player.objects.get(id=player).name for player in players}


def between(t, *wanted):
    return next(match for match in t.matches if names(match.players) == set(wanted))


def reverse(desk, match):
    """From Correct, going ahead when asked. Gives the question."""
    first, second = match.counted[0].totals
    form = desk.form("enter-result", "desk-match", *match.key)
    return desk.go_ahead("enter-result", **form, first=second, second=first, reason="Upside down")


def rule(desk, replay):
    desk.do("rule-on-bracket", **desk.form("rule-on-bracket", "desk-ruling"), replay=replay, reason="Agreed")


def test_a_reversed_semi_final_asks_before_a_paper_finalist_changes_and_tells_the_players(desk_of):
    desk = desk_of(4, format="knockout")
    semi = between(play_rounds(desk.id, 1), "P1", "P4")
    final = start_next(desk.id).matches[1]

    assert "It should be P4 – P2. You will be asked" in reverse(desk, semi)
    assert desk.t.match_at(2, 1) == final
    assert "The bracket needs your ruling" in desk.read()
    rule(desk, replay=True)

    assert names(desk.t.match_at(2, 1).players) == {"P2", "P4"}
    assert told(Player.objects.get(name="P1"))[-1].endswith("your match with P2 is off, and does not count.")
    assert "Winter Cup, round 2: you play P4 at table 1." in told(Player.objects.get(name="P2"))


def test_an_online_finalist_who_has_not_begun_is_replaced_without_a_ruling(desk_of):
    desk = desk_of(4, format="knockout", venue="online")
    for match in start_next(desk.id).matches.values():
        results.enter_result(desk.id, *match.key, (105, 60), by=None, reason="Played in the hall")
    start_next(desk.id)
    semi = desk.t.match_at(1, 1)

    assert "It becomes" in reverse(desk, semi)

    assert semi.players[1] in desk.t.match_at(2, 1).players
    assert schedule.find_blocker(desk.t) == "results"


def test_a_correction_from_elsewhere_calls_the_organiser_to_the_desk(olga):
    tournament = new_tournament(4, format="knockout")
    play_rounds(tournament, 1)
    start_next(tournament)

    results.enter_result(tournament, 1, 1, (60, 105), by=None, reason="A ruling")

    assert told(olga) == ["Winter Cup cannot go on until you make a ruling at its desk."]


@pytest.mark.parametrize("final_played", [False, True])
def test_a_replayed_semi_final_is_shown_and_the_final_waits(desk_of, final_played):
    desk = desk_of(8, format="knockout", third_place=True)
    quarter = between(play_rounds(desk.id, 2), "P1", "P8")
    start_next(desk.id)
    if final_played:
        finish_round(desk.id)
    set_aside = [between(desk.t, "P1", "P4"), *desk.t.rounds[2].matches.values()]

    reverse(desk, quarter)
    rule(desk, replay=True)

    assert [names(match.players) for match in desk.t.unfinished] == [{"P4", "P8"}]
    assert (len(desk.t.rounds), desk.get().context["round"].number) == (2, 2)
    assert {Game.objects.get(id=match.games[0].id).ending for match in set_aside} == {"annulled"}
    assert "no such table" in desk.refused("enter-result", round=3, table=1, first=104, second=61)
    for page in [("tournament-screen",), ("desk-print", "tables")]:
        assert "P8" in desk.read(*page)
    finish_round(desk.id)
    assert len(play_rounds(desk.id).rounds) == 3
    assert list(points_of(desk.id))[:4] == ["P2", "P4", "P3", "P8"]
    assert_log_is_sound()


def test_lifting_a_double_forfeit_reaches_a_final_that_was_paired_without_its_match():
    tournament = new_tournament(8, format="knockout")
    start_next(tournament)
    results.forfeit(tournament, 1, 1, None, by=None)
    finish_round(tournament)
    play_rounds(tournament, 1)
    start_next(tournament)

    results.enter_result(tournament, 1, 1, (105, 60), by=None, reason="They did play")
    assert schedule.find_blocker(tournament_of(tournament)) == "ruling"
    results.rule_on_bracket(tournament, replay=True, by=None, reason="Agreed")

    assert play_rounds(tournament).status == "finished"
    assert next(iter(points_of(tournament))) == "P1"


@pytest.mark.parametrize(("replay", "last"), [(True, "P5"), (False, "P4")])
def test_a_correction_that_changes_who_qualified_asks(desk_of, replay, last):
    desk = desk_of(5, format="round-robin", playoff=4)
    play_rounds(desk.id, 6)
    other_semi = desk.t.match_at(6, 2)
    assert names(other_semi.players) == {"P2", "P3"}

    assert "P5 now qualifies in place of P4." in reverse(desk, between(desk.t, "P4", "P5"))
    assert schedule.find_blocker(desk.t) == "ruling"
    rule(desk, replay)

    assert names(desk.t.bracket_seeds) == {"P1", "P2", "P3", last}
    assert desk.t.match_at(*other_semi.key) == other_semi
    assert ("Winter Cup: you are in the playoff." in told(Player.objects.get(name="P5"))) == replay
    finish_round(desk.id)
    assert play_rounds(desk.id).status == "finished"
    desk.read("tournament-history")
    assert_log_is_sound()


def test_leaving_or_returning_during_a_playoff_changes_nobodys_place_in_it():
    players = new_players(4)
    tournament = new_tournament(players, format="round-robin", playoff=2)
    play_rounds(tournament, 3)
    entries.withdraw(tournament, players[0].id, by=None)
    start_next(tournament)

    entries.admit(tournament, players[:1], by=None)

    assert names(tournament_of(tournament).bracket_seeds) == {"P2", "P3"}
    assert schedule.find_blocker(tournament_of(tournament)) == "results"


@pytest.fixture
def tied(desk_of):
    """P1 has won every match, and the other three are level in everything for one place."""
    desk = desk_of(4, format="round-robin", playoff=2)
    beats = {("P2", "P3"), ("P3", "P4"), ("P4", "P2")}

    def totals(t, match):
        first, second = (Player.objects.get(id=player).name for player in match.players)
        return (100, 70) if first == "P1" or (first, second) in beats else (70, 100)

    play_rounds(desk.id, 3, totals)
    return desk


def test_a_tie_for_the_last_playoff_place_holds_the_playoff_and_the_desk_says_so(tied):
    assert "A tie for the last place in the playoff These are level" in tied.read()
    assert "every tie-break: P2, P3, P4." in tied.read()
    with pytest.raises(Refusal, match="level for the last place"):
        start_next(tied.id)


def test_a_tie_is_settled_by_lot(tied):
    said = tied.do("settle-tie", **tied.form("settle-tie", "desk-tie", method="lots"))

    (drawn,) = names(start_next(tied.id).matches[1].players) - {"P1"}
    assert said == f"Going through: {drawn}."
    assert "settled by lot" in tied.read("tournament-history")


@pytest.mark.parametrize(("method", "reason"), [("game", ""), ("choice", "She came furthest")])
def test_a_tie_is_settled_by_a_game_or_by_choice(tied, method, reason):
    chosen, first = Player.objects.get(name="P4"), Player.objects.get(name="P1")
    assert "Choose 1 of" in tied.refused("settle-tie", method=method, through=[first.id], reason=reason)
    assert "Give a reason" in tied.refused("settle-tie", method="choice", through=[chosen.id])

    tied.do("settle-tie", method=method, through=[chosen.id], reason=reason)

    assert names(start_next(tied.id).matches[1].players) == {"P1", "P4"}
    assert told(Player.objects.get(name="P2"))[-1].endswith("has gone to another player.")
    finish_round(tied.id)
    assert list(points_of(tied.id))[:2] == ["P1", "P4"]


def test_a_tie_is_asked_again_if_the_player_who_went_through_leaves(tied):
    chosen = Player.objects.get(name="P4").id
    tied.do("settle-tie", method="game", through=[chosen])

    tied.do("withdraw", player=chosen)

    assert names(schedule.find_open_tie(tied.t).players) == {"P2", "P3"}


def test_level_totals_in_a_knockout_say_that_another_game_is_needed(desk_of):
    desk = desk_of(2, format="knockout")
    start_next(desk.id)

    said = desk.do("enter-result", round=1, table=1, first=80, second=80, insist="true")

    assert said.endswith("so another game is needed.")
    assert "Game 2 to come" in desk.read()


def test_a_final_forfeited_by_both_has_no_first_place(desk_of):
    desk = desk_of(4, format="knockout")
    play_rounds(desk.id, 1)
    start_next(desk.id)

    desk.do("forfeit", round=2, table=1, winner="")

    assert "Nobody won the final" in desk.read()
    assert "First place:" not in desk.read()


def test_the_list_names_the_round_that_is_being_played_again(client):
    tournament = new_tournament(4, format="round-robin")
    play_rounds(tournament, 2)

    results.clear_result(tournament, 1, 1, "", by=None, reason="It was table 2's")

    assert ">Round 1<" in client.get("/tournaments/").text
    assert_log_is_sound()
