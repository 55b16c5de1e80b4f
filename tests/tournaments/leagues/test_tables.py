"""Who goes up and down, and what leaving does to a table."""

import pytest
from django.utils.html import strip_tags

from accounts.membership import services as membership
from accounts.models import Player
from accounts.personal.erasure import erase_player
from tests.support.background import assert_log_is_sound, run_sweeps
from tests.support.leagues import DAY, START, enter_results, league_of, new_league, open_next, play_season
from tests.support.notices import told
from tests.support.tournaments import (
    new_players,
    new_tournament,
    play_rounds,
    points_of,
    start_next,
    tournament_of,
)
from tournaments.leagues.presenters import tables
from tournaments.leagues.services import organising, seasons
from tournaments.models import Tournament
from tournaments.services import ending, entries, results

pytestmark = pytest.mark.django_db

ADMIN, API, PAGE = "/admin/tournaments/league/", "/api/v1/leagues/town-league/", "/leagues/town-league/"


def arrows(league_id, number=1):
    league = league_of(league_id)
    found = tables.read_divisions(league, league.seasons[number - 1])
    return {p: way for table in found for way in ("up", "down") for p in getattr(table, way)}


def series(league_id):
    places = tables.read_nights(league_of(league_id).seasons[-1]).places
    return {place.player.name: place.row.value for place in places}


def count(league_id, tournament_id):
    seasons.count_night(league_id, Tournament.objects.get(id=tournament_id), by=None)


@pytest.mark.parametrize(
    "change", ["none", "a leaver above", "the winner below leaves", "newcomers", "suspension", "erasure"]
)
def test_the_arrows_are_the_moves_of_the_preview_and_of_the_season_that_opens(olga, change):
    players = new_players(12)
    league_id = new_league(players[:8], division_size=4, rated=False)
    season = open_next(league_id)
    play_season(league_id)
    {
        "none": lambda: None,
        "a leaver above": lambda: organising.leave(league_id, players[1], by=None),
        "the winner below leaves": lambda: organising.leave(league_id, players[4], by=None),
        "newcomers": lambda: organising.join(league_id, players[8:11], by=None),
        "suspension": lambda: membership.suspend(olga, players[4]),
        "erasure": lambda: erase_player(olga, players[4]),
    }[change]()

    moves = {
        player: "up" if level < was else "down"
        for level, division in enumerate(seasons.preview_season(league_of(league_id)).divisions, 1)
        for player in division
        if (was := season.level_of(player)) not in (None, level)
    }
    assert arrows(league_id) == moves != {}
    open_next(league_id)
    assert arrows(league_id) == moves


def test_a_suspended_member_is_not_promised_a_place_and_has_one_again_afterwards(olga, browser_of, api_of):
    *_others, last = new_players(3)
    league_id = new_league([*_others, last])
    membership.suspend(olga, last)

    assert "P3" not in browser_of(None).get(PAGE).text
    assert [member["name"] for member in api_of(None).get(API).json()["members"]] == ["P1", "P2"]
    assert "P3 No place while suspended" in strip_tags(
        browser_of(olga).get(f"{ADMIN}{league_id}/change/").text
    )
    assert "No place while suspended: P3." in browser_of(olga).get(f"{ADMIN}{league_id}/next-season/").text

    assert open_next(league_id).level_of(last.id) is None
    play_season(league_id)
    membership.reinstate(olga, last)
    assert open_next(league_id).level_of(last.id) == 1
    assert_log_is_sound()


def test_the_tie_break_that_decides_a_promotion_is_named_and_a_dead_heat_is_put_to_the_organiser(
    olga, browser_of
):
    league_id = new_league(4, division_size=2, games=2)
    top, bottom = open_next(league_id).tournaments
    for division, second_game in ((top, (60, 105)), (bottom, (50, 105))):
        results.enter_result(division, 1, 1, (105, 60), by=None)
        results.enter_result(division, 1, 1, second_game, by=None)
    run_sweeps()
    below, above = (Player.objects.get(id=each) for each in tournament_of(bottom).match_at(1, 1).players)

    page = browser_of(None).get(PAGE).text
    preview = browser_of(olga).get(f"{ADMIN}{league_id}/next-season/").text

    assert f"{above} is ahead of {below} on a tie-break: Point margin." in page
    assert "P1 and P2 are level on every tie-break." in page
    assert "P1 is put first as the higher seed" in preview
    assert preview.count("Place 1 in division 1") == 2


def one_round_of_six():
    """P1 has beaten P6, P2 P5, and P3 P4."""
    players = new_players(6)
    league_id = new_league(players, rated=False)
    (division,) = open_next(league_id).tournaments
    enter_results(league_of(league_id).open_fixtures)
    return league_id, division, players


def test_an_erasure_early_in_a_division_leaves_the_opponent_her_win(olga, browser_of):
    league_id, division, players = one_round_of_six()

    erase_player(olga, players[5])
    run_sweeps()

    assert points_of(division)["P1"] == 1
    assert "struck out" not in browser_of(None).get(PAGE).text
    play_season(league_id)
    assert list(points_of(division).values()) == [5, 4, 3, 2, 1, 0]
    assert seasons.preview_season(league_of(league_id)).leavers == (players[5].id,)
    assert_log_is_sound()


def test_results_that_an_early_withdrawal_strikes_out_are_shown_and_told(browser_of):
    league_id, division, players = one_round_of_six()

    organising.leave(league_id, players[5], by=None, at_once=True)
    run_sweeps()

    assert points_of(division)["P1"] == 0
    assert any("struck out" in line and "P6" in line for line in browser_of(None).get(PAGE).text.splitlines())
    play_season(league_id)
    assert sum("so your match no longer counts" in text for text in told(players[0])) == 1


def test_of_two_who_withdraw_early_the_one_who_won_a_match_is_placed_higher():
    league_id, division, players = one_round_of_six()
    (fixture,) = (each for each in league_of(league_id).fixtures.values() if players[0].id in each.players)
    totals = (60, 105) if fixture.players[0] == players[0].id else (105, 60)
    results.enter_result(division, 1, fixture.table, totals, by=None, reason="The wrong way round")
    for player in (players[0], players[5]):
        entries.withdraw(division, player.id, by=None)
    play_season(league_id)
    assert seasons.preview_season(league_of(league_id)).divisions[0][-2:] == (players[5].id, players[0].id)


def test_leaving_a_night_early_does_not_protect_an_average():
    players, league_id = new_players(4), new_league([], kind="nights", method="average")
    open_next(league_id)
    count(league_id, play_rounds(new_tournament(players, "First", format="round-robin")).id)
    second = play_rounds(
        new_tournament(players, "Second", format="round-robin"), 1, lambda t, match: (60, 105)
    ).id
    entries.withdraw(second, players[0].id, by=None)
    count(league_id, second)
    assert series(league_id)["P1"] == 3
    play_rounds(second)
    assert series(league_id)["P1"] == 1.5


def test_an_erasure_during_a_night_leaves_the_opponent_her_points_in_the_series(olga):
    players, league_id = new_players(4), new_league([], kind="nights")
    open_next(league_id)
    count(league_id, night := play_rounds(new_tournament(players, format="round-robin"), 1).id)
    erase_player(olga, players[3])
    play_rounds(night)
    assert list(series(league_id).values()) == [3, 2, 1, 0]


def test_a_night_finished_after_three_rounds_of_five_counts_in_its_series(olga):
    league_id = new_league([], kind="nights")
    open_next(league_id)
    count(league_id, night := play_rounds(new_tournament(6, format="round-robin"), 3).id)
    assert series(league_id) == {}

    ending.finish(night, "The hall closed", by=olga)

    assert series(league_id) == points_of(night)
    assert sum(series(league_id).values()) == 9
    seasons.close_season(league_id, 1, by=olga)


def test_a_series_goes_on_without_a_night_that_was_removed(olga, browser_of):
    league_id = new_league([], kind="nights")
    open_next(league_id)
    count(league_id, night := new_tournament(2))
    ending.remove(night, by=olga)
    for url in (PAGE, f"{API}seasons/1/", f"{ADMIN}{league_id}/change/"):
        assert "winter-cup" not in (page := browser_of(olga).get(url)).text
        assert page.status_code == 200
    seasons.close_season(league_id, 1, by=olga)


def test_a_division_finished_early_calls_off_its_open_fixtures_and_lets_the_season_close(olga, browser_of):
    league_id, division, players = one_round_of_six()
    start_next(division)
    run_sweeps()
    unplayed = league_of(league_id).open_fixtures[0]

    ending.finish(division, "The summer break", by=olga)
    run_sweeps()

    assert league_of(league_id).open_fixtures == []
    assert all(any("has been stopped" in text for text in told(player)) for player in players)
    assert "This match was called off." in browser_of(None).get(f"{PAGE}fixtures/{unplayed.id}/").text
    assert open_next(league_id).divisions[0].players[:3] == tuple(player.id for player in players[:3])
    assert_log_is_sound()


def test_a_player_whom_the_desk_adds_to_a_division_has_fixtures_like_any_other(
    olga, ann, bill, cara, browser_of
):
    league_id = new_league([ann, bill])
    seasons.open_season(league_id, 1, (START + DAY).date(), by=None)
    (division,) = league_of(league_id).open_season.tournaments
    entries.admit(division, [cara.player, olga.player], by=None)
    start_next(division)
    run_sweeps()

    page = browser_of(None).get(PAGE).text
    assert [fixture.id in page for fixture in league_of(league_id).open_fixtures] == [True, True]
    organising.leave(league_id, cara.player, by=cara, at_once=True)
    assert tournament_of(division).withdrawn == {cara.player_id}


def test_league_lists_are_in_the_order_of_the_alphabet(olga, browser_of, api_of):
    names = ["Anna", "de Vries", "Émile", "Zoe"]
    players = [Player.objects.create(name=name) for name in reversed(names)]
    league_id = new_league([])

    def order_on(url):
        page = browser_of(olga).get(url).text
        return sorted(names, key=page.index)

    assert order_on(f"{ADMIN}{league_id}/change/") == names
    organising.join(league_id, players, by=None)
    for url in (PAGE, f"{ADMIN}{league_id}/change/", f"{ADMIN}{league_id}/next-season/"):
        assert order_on(url) == names
    assert [member["name"] for member in api_of(None).get(API).json()["members"]] == names

    nights = new_league([], "Nights", kind="nights")
    open_next(nights)
    count(
        nights,
        play_rounds(new_tournament(players, format="round-robin"), totals=lambda t, match: (100, 100)).id,
    )
    assert list(series(nights)) == names
