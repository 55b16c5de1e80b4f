"""An agreed time is never dropped without both players being told."""

import pytest
from msgspec.structs import replace

from accounts.personal.calendar import write_calendar
from games.services.paper import report_result
from tests.support.background import assert_log_is_sound, run_sweeps
from tests.support.games import state_of
from tests.support.leagues import DAY, START, league_of, new_league, open_next
from tests.support.notices import told
from tournaments.leagues.services import divisions, organising
from tournaments.leagues.services.fixtures import accept_offer, back_out, make_offer, play_on_paper
from tournaments.services import entries, results, rounds
from tournaments.services.ending import cancel

EVENING = START + 2 * DAY
SHOWN = "Wed 6 Jan 2027, 09:00 UTC"


def agree(pair, ann, bill, **how):
    make_offer(*pair.ids, by=ann, times=[EVENING], **how)
    accept_offer(*pair.ids, EVENING, by=bill)


def was_told(user, words):
    return sum(words in text for text in told(user)) == 1


def test_pressing_report_early_keeps_the_agreed_time(pair, ann, bill, browser_of, wait_until):
    agree(pair, ann, bill, paper=True)

    game_url = browser_of(ann).post(f"{pair.url}paper/").url

    for user in (ann, bill):
        for url in (pair.url, "/", "/leagues/town-league/"):
            assert SHOWN in browser_of(user).get(url).text
    assert b"DTSTART:20270106T090000Z" in write_calendar(bill)
    wait_until(EVENING - DAY / 48)
    assert was_told(bill, f"you play Ann on {SHOWN}")
    wait_until(EVENING)
    assert game_url in browser_of(bill).get(pair.url).text
    assert_log_is_sound()


def test_a_result_reported_before_the_agreed_time_can_be_found_and_confirmed(pair, ann, bill, browser_of):
    agree(pair, ann, bill, paper=True)
    report_result(game_id := play_on_paper(*pair.ids, by=ann), ann.player_id, (104, 60))
    assert f"/games/{game_id}/" in browser_of(bill).get(pair.url).text
    back_out(*pair.ids, by=ann)
    assert pair.fixture.stage == "paper"


def test_an_agreed_time_outlasts_a_round_that_is_taken_back(pair, olga, ann, bill, browser_of, wait_until):
    agree(pair, ann, bill)

    rounds.take_back_round(pair.fixture.division, 1, by=olga)
    run_sweeps()

    assert all(was_told(user, f"on {SHOWN} is off") for user in (ann, bill))
    assert f"before {SHOWN}, that agreed time stands" in browser_of(ann).get(pair.url).text

    rounds.start_round(pair.fixture.division, 1, by=olga)
    run_sweeps()

    assert all(was_told(user, f"is on again, on {SHOWN}") for user in (ann, bill))
    wait_until(EVENING)
    assert pair.fixture.stage == "playing"
    assert_log_is_sound()


def test_an_offer_outlasts_it_too(pair, olga, ann, bill):
    make_offer(*pair.ids, by=ann, times=[EVENING])
    for change in (rounds.take_back_round, rounds.start_round):
        change(pair.fixture.division, 1, by=olga)
        run_sweeps()
    accept_offer(*pair.ids, EVENING, by=bill)
    assert pair.fixture.stage == "agreed"


def test_a_time_that_passes_while_its_round_is_taken_back_is_arranged_again(
    pair, olga, ann, bill, wait_until
):
    agree(pair, ann, bill)
    rounds.take_back_round(pair.fixture.division, 1, by=olga)
    run_sweeps()
    wait_until(EVENING + DAY)
    rounds.start_round(pair.fixture.division, 1, by=olga)
    run_sweeps()
    assert pair.fixture.stage == "unarranged"
    assert was_told(ann, "you now have until")


def test_a_round_put_out_again_before_the_league_looks_leaves_no_fixture_without_its_game(
    pair, olga, ann, bill
):
    make_offer(*pair.ids, by=ann, slow=True)
    accept_offer(*pair.ids, None, by=bill)
    game_id = divisions.load_match(pair.fixture)[1].open_game.id

    rounds.take_back_round(pair.fixture.division, 1, by=olga)
    rounds.start_round(pair.fixture.division, 1, by=olga)
    run_sweeps()

    assert (state_of(game_id).outcome.ending, pair.fixture.stage) == ("annulled", "unarranged")
    assert_log_is_sound()


def test_a_round_paired_again_tells_those_who_had_agreed_and_refuses_their_old_page(
    olga, ann, bill, cara, browser_of
):
    users = {user.player_id: user for user in (olga, ann, bill, cara)}
    league_id = new_league(list(users.values()))
    (division,) = open_next(league_id).tournaments
    old = league_of(league_id).open_fixtures
    for fixture in old:
        make_offer(league_id, fixture.id, by=users[fixture.players[0]], times=[EVENING])
        accept_offer(league_id, fixture.id, EVENING, by=users[fixture.players[1]])

    rounds.take_back_round(division, 1, by=None)
    for fixture in old:
        entries.withdraw(division, fixture.players[1], by=None)
    rounds.draft_round(division, 1, by=None)
    rounds.start_round(division, 1, by=None)
    run_sweeps()

    assert all(was_told(user, f"on {SHOWN} is off") for user in users.values())
    stayer, gone = old[0].players
    offer = {"where": "online", "slow": "on", "opponent": gone}
    page = browser_of(users[stayer]).post(f"/leagues/town-league/fixtures/{old[0].id}/", offer)
    assert "you have another opponent" in page.text
    assert [fixture.stage for fixture in league_of(league_id).open_fixtures] == ["unarranged"]


@pytest.mark.parametrize(
    ("cause", "news"),
    [
        ("withdrawal", "Bill has withdrawn, so you have no match to play."),
        ("forfeit", "your match with Bill was not played, and neither of you scores."),
        ("result", f"so you no longer meet on {SHOWN}."),
        ("cancellation", "the division has been stopped, so your match with Bill is off."),
    ],
)
def test_whatever_else_ends_an_agreed_match_is_told(pair, olga, ann, bill, cause, news):
    agree(pair, ann, bill)
    division = pair.fixture.division
    {
        "withdrawal": lambda: entries.withdraw(division, bill.player_id, by=olga),
        "forfeit": lambda: results.forfeit(division, 1, 1, None, by=olga),
        "result": lambda: results.enter_result(division, 1, 1, (104, 60), by=olga),
        "cancellation": lambda: cancel(division, "No hall", by=olga),
    }[cause]()
    run_sweeps()
    assert was_told(ann, news)


@pytest.mark.parametrize("league_looks", [True, False])
def test_an_agreed_time_outlasts_a_result_entered_at_the_wrong_table(
    pair, olga, ann, bill, wait_until, league_looks
):
    agree(pair, ann, bill)
    results.enter_result(pair.fixture.division, 1, 1, (104, 60), by=olga)
    if league_looks:
        run_sweeps()
    game_id = divisions.load_match(pair.fixture)[1].games[0].id
    results.clear_result(pair.fixture.division, 1, 1, game_id, by=olga, reason="The wrong table")
    run_sweeps()

    wait_until(EVENING)

    assert not state_of(divisions.load_match(pair.fixture)[1].open_game.id).setup.paper
    assert_log_is_sound()


def test_players_are_told_what_an_organiser_does_to_their_place_or_their_fixture(pair, olga, ann, bill, cara):
    for _twice in range(2):
        organising.join(pair.league_id, [cara.player], by=olga)
        plan = replace(league_of(pair.league_id).plan, overdue="both")
        organising.change_league(pair.league_id, "Town League", plan, by=olga)
        organising.leave(pair.league_id, bill.player, by=olga, at_once=True)
    assert told(cara) == ["Town League: an organiser has given you a place in season 2."]
    assert was_told(ann, "the rule for a match that is not played in time has changed")
    assert was_told(bill, "taken you off the list for season 2")
    assert was_told(bill, "withdrawn you from season 1")
