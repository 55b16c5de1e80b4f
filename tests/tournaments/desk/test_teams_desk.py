"""Teams at the desk."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Player
from games.domain.decisions import Award
from games.domain.terms import Terms
from tests.support.background import assert_log_is_sound
from tests.support.desk import DeskClient, filled_in
from tests.support.disputes import rule
from tests.support.tournaments import new_team_event, play_rounds, start_next, tournament_of
from tournaments.models import Tournament
from tournaments.services import results
from tournaments.services.advance import advance
from tournaments.services.entrants import entrants_by_id


@pytest.fixture
def teams_desk(olga, browser_of):
    return lambda count=2, **plan: DeskClient(browser_of(olga), new_team_event(count, **{"rounds": 1} | plan))


def squads(t):
    names = entrants_by_id(t)
    return {names[key].name: [names[each].name for each in team.squad] for key, team in t.teams.items()}


def test_a_team_is_entered_by_names_and_a_refusal_adds_nobody(teams_desk, ann):
    desk, typed = (
        teams_desk(0),
        {"name": "North", "names": f"Vera\r\n{ann.player}\r\nWill", "visitors": "true"},
    )
    assert "The captain must be in the squad" in desk.refused("enter-team", **typed, captain="Zed")
    assert "named twice" in desk.refused("enter-team", name="North", names="Vera\nVera")
    assert "looks like several" in desk.refused(
        "enter-team", name="North", names="Vera Lee, Will Day, Zed Fox"
    )
    assert not Player.objects.filter(name="Vera").exists()
    assert "North is in. New visitors: Vera, Will." in desk.do("enter-team", **typed, captain="will")
    assert squads(desk.t) == {"North": ["Vera", ann.player.name, "Will"]}
    assert "Will (captain)" in desk.read()
    assert "fewer players than boards" in desk.do("enter-team", name="South", names="Zed")


def test_a_squad_keeps_its_own_player_when_the_club_has_a_namesake(teams_desk):
    desk = teams_desk()
    key, team = next(iter(desk.t.teams.items()))
    Player.objects.create(name="P1")
    form = desk.form("change-team", "desk-player", key)
    desk.do("change-team", **form, name="North", names="P2\nP1\nNew One", captain="")
    assert (desk.t.teams[key].squad[:2], desk.t.teams[key].captain) == (team.squad[1::-1], "")
    assert "this has changed" in desk.refused("change-team", **form | {"key": "other-desk"}, name="South")
    assert "Before T1 (P1, P2, P3). Captain: P1. After North (P2, P1, New One)." in desk.read(
        "tournament-history"
    )


def test_a_team_is_removed_withdrawn_and_brought_back(teams_desk):
    desk = teams_desk(4, rounds=2)
    first, *_rest, last = desk.t.teams
    assert "T4 is removed" in desk.do("remove-player", **desk.form("remove-player", "desk-player", last))
    assert "T1 has withdrawn" in desk.do("withdraw", **desk.form("withdraw", "desk-player", first))
    desk.do("readmit-team", **desk.form("readmit-team", "desk-player", first))
    assert len(desk.t.field) == 3
    assert "The entry of T4 was removed" in desk.read("tournament-history")


def test_an_empty_board_is_pointed_out_and_a_played_one_stays(teams_desk):
    desk = teams_desk()
    start_next(desk.id)
    key, team = next(iter(desk.t.teams.items()))
    form = desk.form("set-line-up", "desk-line-up", 1, key)
    desk.do("enter-result", round=1, table=1, first=104, second=61)
    assert "Board 1 has begun" in desk.refused("set-line-up", **form, players=[team.squad[2], team.squad[1]])
    assert "T1 forfeits board 2." in desk.go_ahead("set-line-up", **form, players=[team.squad[0], ""])
    assert "Nobody" in desk.read()
    assert "Before P1, P2 After P1, nobody" in desk.read("tournament-history")


def test_a_correction_that_turns_the_team_match_says_so_first(teams_desk):
    desk = teams_desk()
    won = play_rounds(desk.id).match_at(1, 2).counted[0].totals
    form = desk.form("enter-result", "desk-match", 1, 2) | {
        "first": won[1],
        "second": won[0],
        "reason": "Misread",
    }
    assert "The team match is now drawn." in desk.go_ahead("enter-result", **form)


def test_a_whole_match_is_forfeited_and_that_is_undone(teams_desk):
    desk = teams_desk(rounds=2)
    start_next(desk.id)
    desk.do("forfeit-team-match", **desk.form("forfeit-team-match", "desk-team-match", 1, 1), winner=1)
    assert desk.t.winner_of(meeting := desk.t.rounds[0].team_matches[1]) == meeting.players[1]
    desk.go_ahead(
        "lift-team-forfeit", **desk.form("lift-team-forfeit", "desk-team-match", 1, 1), reason="They came"
    )
    assert len(desk.t.unfinished) == 2
    assert "The whole match was forfeited." in desk.read("tournament-history")


def test_undoing_an_old_online_forfeit_leaves_each_board_forfeited_until_it_has_a_result(teams_desk):
    desk = teams_desk(format="double-round-robin", venue="online")
    meeting = start_next(desk.id).team_matches[1]
    desk.go_ahead("forfeit-team-match", **desk.form("forfeit-team-match", "desk-team-match", 1, 1), winner=1)
    start_next(desk.id)

    form = desk.form("lift-team-forfeit", "desk-team-match", 1, 1)
    assert "its forfeit stands" in desk.go_ahead("lift-team-forfeit", **form, reason="Played elsewhere")
    assert desk.t.result_of(desk.t.rounds[0].team_matches[1]).boards == (0, 200)

    for table, totals in ((1, (105, 60)), (2, (60, 105))):
        results.enter_result(desk.id, 1, table, totals, by=None, reason="Played elsewhere")
    assert desk.t.winner_of(desk.t.rounds[0].team_matches[1]) == meeting.players[0]
    assert_log_is_sound()


def test_every_printout_has_the_first_teams_player_first(teams_desk):
    desk = teams_desk(terms=Terms("rubicon"))
    start_next(desk.id)
    assert desk.t.rounds[0].team_matches[1].players == tuple(desk.t.teams)
    assert "1 1 P1 * P4 2 2 P2 P5 *" in desk.read("desk-print", "team-sheets")
    slips = desk.read("desk-print", "slips")
    assert "P2 T1 P5 T2" in slips
    assert "P5 deals first" in slips
    assert "Individuals" not in desk.read("desk-print", "standings")
    assert "P6" in desk.read("desk-codes")


def test_a_copy_has_the_same_teams(teams_desk):
    desk = teams_desk(3)
    url = f"/admin/tournaments/tournament/add/?copy={desk.slug}"
    desk.client.post(url, filled_in(desk.client.get(url), same_players=True))
    assert squads(tournament_of(Tournament.objects.exclude(id=desk.id).get().id)) == squads(desk.t)


def test_the_api_changes_a_line_up(teams_desk, olga, api_of):
    desk = teams_desk()
    api, url = api_of(olga), f"/api/v1/organise/tournaments/{desk.slug}/"
    shown = api.post(f"{url}publish-round/", {"round": 1}).json()
    team = shown["teams"][0]
    line_up = {"round": 1, "team": team["id"], "players": team["squad"][1:]}
    (match,) = api.post(f"{url}set-line-up/", line_up).json()["round"]["team_matches"]
    assert team["squad"][1:] in [side["line_up"] for side in match["sides"]]


def test_more_teams_take_no_more_queries(teams_desk):
    counts = []
    for desk in (teams_desk(2), teams_desk(8, title="Larger")):
        start_next(desk.id)
        with CaptureQueriesContext(connection) as queries:
            desk.read()
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_level_knockout_match_online_shows_its_deciding_game(teams_desk):
    desk = teams_desk(format="knockout", venue="online")
    start_next(desk.id)
    for table in (1, 2):
        desk.do("enter-result", round=1, table=table, first=104, second=61, reason="Played over the board")
    assert "Deciding game" in desk.read()
    assert "board 1 plays again" in desk.read("tournament-history")


def test_a_question_about_board_2_keeps_the_order_of_the_teams(teams_desk):
    desk = teams_desk()
    of_second_team, of_first_team = (
        entrants_by_id(desk.t)[key] for key in start_next(desk.t.id).matches[2].players
    )
    desk.do("enter-result", round=1, table=2, first=30, second=104)

    question = desk.refused("enter-result", round=1, table=2, first=104, second=30)

    assert f"{of_first_team} – {of_second_team}. The result is 104–30." in question
    assert desk.get("desk-table-names", 1, 2).json()["turned"]


def test_history_gives_an_awarded_draw_on_board_2_in_the_order_of_its_names(teams_desk, olga):
    desk = teams_desk()
    (game,) = start_next(desk.t.id).matches[2].games
    desk.do("enter-result", round=1, table=2, first=30, second=104)
    rule(game.id, olga, Award(None))
    advance(desk.t.id)

    assert "It was a draw, 104–30." in desk.get("tournament-history").text
