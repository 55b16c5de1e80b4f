"""What the log does not know: a result's totals, whose page is open, and the reader's language."""

import re

import pytest
from msgspec.structs import replace

from accounts.models import Player
from accounts.notices.models import Notice
from piquet_site.core import presence
from piquet_site.core.errors import Refusal
from tests.support.background import run_sweeps
from tests.support.tournaments import (
    finish_round,
    new_players,
    new_team_event,
    new_tournament,
    start_next,
    tournament_of,
)
from tournaments.domain.standings import find_standings
from tournaments.services import drop_in, results, teams
from tournaments.services.festivals import Wanted, hold_together
from tournaments.standings import FROM_SCORES

from .test_pages import words

pytestmark = pytest.mark.django_db

CUP = "/tournaments/winter-cup/"


def figures(t, player):
    row = next(row for row in find_standings(t, FROM_SCORES) if row.player == player)
    return [figure.value for figure in row.tie_breaks.values()]


def test_a_result_with_no_totals_is_no_margin_except_in_a_table_of_release_1(client):
    key = new_tournament(6, rounds=1)
    start_next(key)
    results.enter_result(key, 1, 1, (1, 0), by=None)
    results.enter_result(key, 1, 2, (1, 1), by=None)
    results.forfeit(key, 1, 3, 0, by=None)
    t = tournament_of(key)
    won, drew, walked_over = (match.players[0] for match in t.matches)

    assert [figures(t, each) for each in (won, drew, walked_over)] == [[0, 0, 1], [0, 0, 0], [0, 0, 1]]
    old = replace(t, strict_forfeits=False)
    assert [figures(old, each) for each in (won, drew)] == [[1, 1, 1], [0, 1, 0]]
    assert "Games with no totals add nothing" in words(client.get(CUP))
    assert "Won A game with no totals adds nothing. 0" in words(client.get(f"{CUP}players/{won}/"))


def test_a_win_by_forfeit_never_costs_margin():
    key = new_tournament(4, rounds=1, games=3)
    start_next(key)
    for totals in [(1, 0), (20, 104), (1, 0)]:
        results.enter_result(key, 1, 1, totals, by=None)
    results.forfeit(key, 1, 2, 0, by=None)
    t = tournament_of(key)
    assert [figures(t, match.players[0])[0] for match in t.matches] == [-84, 150]


def test_a_margin_that_is_not_known_decides_no_team_match(client):
    key = new_team_event(2, format="knockout")
    start_next(key)
    results.enter_result(key, 1, 1, (1, 0), by=None)
    results.enter_result(key, 1, 2, (104, 99), by=None)
    assert [match.decider for match in tournament_of(key).unfinished] == [True]

    results.enter_result(key, 1, 3, (104, 61), by=None)
    assert "T2 won the deciding game." in words(client.get("/tournaments/team-cup/rounds/"))
    results.enter_result(key, 1, 1, (110, 20), by=None, reason="The slip was found")
    assert "T1 won on the point margin." in words(client.get("/tournaments/team-cup/rounds/"))


def test_a_deciding_game_is_forfeited_by_a_line_up_that_has_gone():
    key = new_team_event(2, boards=1, format="knockout")
    start_next(key)
    t = tournament_of(key)
    gone, staying = t.match_at(1, 1).players
    teams.change_team(
        key, t.team_of[gone], squad=[Player.objects.get(id=t.teams[t.team_of[gone]].squad[1])], by=None
    )
    results.enter_result(key, 1, 1, (100, 100), by=None)
    t = tournament_of(key)
    assert (t.status, t.winner_of(next(t.meetings))) == ("finished", t.team_of[staying])


def test_nobody_is_called_to_a_deciding_game_until_both_are_free(olga, ann):
    key = new_tournament([], "Cup", format="knockout", team_boards=1)
    for name, player in {"A": ann.player, "B": olga.player}.items():
        teams.enter_team(key, name, [player], by=None)
    start_next(key)
    side = new_tournament([ann, *new_players(1)], "Side", rounds=1)
    hold_together("Open", [Wanted(key), Wanted(side)], by=None)
    start_next(side)
    calls = Notice.objects.filter(player=olga.player, kind="pairing")
    before = calls.count()
    results.enter_result(key, 1, 1, (100, 100), by=None)
    assert calls.count() == before
    finish_round(side)
    run_sweeps()
    assert calls.count() == before + 1


def test_a_drop_in_questions_a_game_that_is_recorded_twice():
    first, second = players = new_players(2)
    key = new_tournament(players, format="drop-in")
    drop_in.record(key, first.id, second.id, (104, 61), by=None, question=True)
    with pytest.raises(Refusal, match="that result on that day already"):
        drop_in.record(key, second.id, first.id, (61, 104), by=second, question=True)
    assert len(tournament_of(key).rounds) == 1


def test_an_arena_lists_as_waiting_only_those_whose_page_is_open(client):
    players = new_players(3)
    key = new_tournament(players, format="drop-in", venue="online")
    drop_in.pair_now(key, by=None)
    assert "Waiting Nobody" in words(client.get(CUP))
    presence.publish("test", {f"tournament:{key}": [players[1].id]})
    for page in (client.get(CUP), client.get(f"{CUP}screen/")):
        assert re.findall(r"Waiting((?: P\d)+)", words(page)) == [" P2"]
        assert "data-arena" in page.text
    queue = client.get(f"/api/v1{CUP}drop-in/").json()
    assert (len(queue["free"]), len(queue["away"])) == (1, 2)


def test_each_reader_gets_the_drawing_in_their_own_language(client):
    first, second = players = new_players(2)
    key = new_tournament(players, format="drop-in", ranking="average", least_games=1)
    drop_in.record(key, first.id, second.id, (104, 61), by=None)
    for language, average in [("en", "1.00"), ("fr", "1,00"), ("en", "1.00")]:
        assert average in words(client.get(CUP, headers={"Accept-Language": language}))
