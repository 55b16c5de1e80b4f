import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Player
from accounts.personal.calendar import write_calendar
from accounts.personal.erasure import erase_account
from games.models import StoredEvent
from tests.support.background import assert_log_is_sound, run_sweeps
from tests.support.html import read_form
from tests.support.leagues import DAY, START, league_of, new_league, open_next, play_season
from tests.support.tournaments import new_players, new_tournament, points_of
from tournaments.leagues.models import League
from tournaments.leagues.presenters import personal
from tournaments.leagues.services import organising
from tournaments.leagues.services.fixtures import accept_offer, extend, make_offer
from tournaments.models import Tournament

ADMIN = "/admin/tournaments/league/"


def test_an_offer_is_typed_in_ones_own_zone_and_shown_in_both(pair, ann, bill, cara, browser_of):
    Player.objects.filter(id=ann.player_id).update(time_zone="America/New_York")
    browser_of(ann).post(pair.url, {"where": "online", "time_0": "2027-01-06T14:00"})
    page = browser_of(bill).get(pair.url).text
    assert "Wed 6 Jan 2027, 19:00 UTC" in page
    assert "Wed 6 Jan 2027, 14:00 EST for Ann" in page
    assert "Answer the offer" in browser_of(bill).get("/").text
    assert "Answer the offer" not in browser_of(ann).get("/").text
    for outsider in (cara, None):
        assert "6 Jan" not in browser_of(outsider).get(pair.url).text


@pytest.mark.parametrize("bad", ["2027-01-01T10:00", "9999-12-31T23:59", "0001-01-01T00:00", "soon\0"])
def test_a_bad_time_keeps_the_rest_of_the_offer(pair, ann, browser_of, bad):
    response = browser_of(ann).post(pair.url, {"where": "paper", "time_0": "2027-01-06T14:00", "time_1": bad})
    assert list(response.context["form"].errors) == ["time_1"]
    assert 'value="2027-01-06T14:00"' in response.text
    assert pair.fixture.offers == (None, None)


def test_the_fixture_page_gives_the_next_step_at_each_stage(
    make_pair, olga, ann, bill, browser_of, wait_until
):
    pair, first, second = make_pair(overdue="organiser"), browser_of(ann), browser_of(bill)
    first.post(pair.url, {"where": "paper", "time_0": "2027-01-06T14:00"})
    assert "Ann has offered" in browser_of(olga).get(pair.url).text
    agreed = second.post(f"{pair.url}accept/", {"time": "2027-01-06T14:00:00+00:00"}, follow=True)
    assert "You play with real cards" in agreed.text
    assert "Send the offer" in second.post(f"{pair.url}back-out/", follow=True).text
    assert first.post(f"{pair.url}paper/").url in second.get(pair.url).text

    wait_until(pair.fixture.closes_at)
    assert "The deadline has passed" in first.get(pair.url).text
    assert f"extend/{pair.fixture.id}/" in browser_of(olga).get("/admin/").text
    extend(*pair.ids, pair.fixture.closes_at + 2 * DAY, by=olga, reason="Snow")
    first.post(pair.url, {"where": "online", "slow": "on"})
    assert "19 hours each" in second.get(pair.url).text
    assert "Go to the table" in second.post(f"{pair.url}accept/", {"time": ""}, follow=True).text

    wait_until(START + 30 * DAY)
    assert "Neither player gets a point" in first.get(pair.url).text
    assert "Forfeited" in browser_of(olga).get(f"{ADMIN}{pair.league_id}/change/").text
    division = Tournament.objects.get().get_absolute_url()
    assert 'href="/leagues/town-league/seasons/1/"' in first.get(division).text


def test_an_organiser_runs_a_league_from_the_admin(olga, ann, bill, browser_of):
    browser = browser_of(olga)
    blank = browser.get(f"{ADMIN}add/").context["form"]
    settings = {field.name: field.value() for field in blank if field.value() is not None} | {
        "name": "<i>Ours"
    }
    assert (
        "window_days"
        in browser.post(f"{ADMIN}add/", settings | {"window_days": 10**30}).context["form"].errors
    )
    assert "First add the players" in browser.post(f"{ADMIN}add/", settings, follow=True).text
    league_id = League.objects.get().id
    here = f"{ADMIN}{league_id}/"
    browser.post(f"{here}members/", {"players": [ann.player_id, olga.player_id]})
    browser.post(f"{here}members/{olga.player_id}/")
    browser_of(bill).post("/leagues/iours/join/")
    assert set(league_of(league_id).members) == {ann.player_id, bill.player_id}

    opening = read_form(browser.get(f"{here}next-season/").text, "Open season 1")[1]
    assert "must be today" in browser.post(f"{here}next-season/", opening | {"first_day": "2020-01-01"}).text
    browser.post(f"{here}next-season/", opening)
    run_sweeps()
    (fixture,) = league_of(league_id).open_fixtures
    refused = browser.post(f"{here}extend/{fixture.id}/", {"until": "2027-01-05T10:00", "reason": "Snow"})
    assert "Choose a time within a year" in refused.text
    assert 'value="Snow"' in refused.text
    browser.post(f"{here}extend/{fixture.id}/", {"until": "2027-02-01T09:00", "reason": "Snow"})
    assert league_of(league_id).open_fixtures[0].closes_at == START + 28 * DAY

    play_season(league_id)
    browser.post(f"{here}close/1/")
    browser.post(f"{here}settings/", settings | {"kind": "nights"})
    browser.post(
        f"{here}next-season/", read_form(browser.get(f"{here}next-season/").text, "Open season 2")[1]
    )
    night = new_tournament([ann, bill])
    browser.post(f"{here}nights/", {"tournament": "winter-cup"})
    assert league_of(league_id).open_season.nights == (night,)
    for url in (
        "/admin/",
        ADMIN,
        f"{here}change/",
        "/leagues/",
        "/leagues/iours/",
        "/leagues/iours/seasons/1/",
    ):
        page = browser.get(url).text
        assert "&lt;i&gt;Ours" in page
        assert "<i>Ours" not in page
    browser.post(f"{here}nights/", read_form(browser.get(f"{here}change/").text, "Take out")[1])
    assert league_of(league_id).open_season.nights == ()


def test_outsiders_and_bad_addresses_change_nothing(pair, olga, cara, browser_of):
    events, offer = StoredEvent.objects.count(), {"where": "online", "slow": "on"}
    for user in (cara, None):
        for action in ("", "accept/", "back-out/", "paper/"):
            assert browser_of(user).post(pair.url + action, offer).status_code == 302
    for action in ("settings/", "members/", "next-season/", "close/1/", f"extend/{pair.fixture.id}/"):
        assert "login" in browser_of(cara).post(f"{ADMIN}{pair.league_id}/{action}").url
    for path in (
        "none/",
        "town-league/seasons/0/",
        f"town-league/seasons/{10**30}/",
        "town-league/fixtures/x/",
    ):
        assert browser_of(olga).get(f"/leagues/{path}").status_code == 404
    assert browser_of(olga).get(f"{ADMIN}a%00b/change/").status_code == 404
    assert StoredEvent.objects.count() == events


def test_queries_grow_with_neither_seasons_nor_players(olga, ann, browser_of):
    players = new_players(7)
    league_id, browser = new_league([olga, ann, *players[:2]], division_size=2, rated=False), browser_of(olga)

    def count_queries():
        play_season(league_id)
        open_next(league_id, divisions=2)
        fixture = next(f for f in league_of(league_id).open_fixtures if f.seat_of(olga.player_id) is not None)
        own = ["", "town-league/", "town-league/seasons/1/", f"town-league/fixtures/{fixture.id}/"]
        urls = [f"/leagues/{path}" for path in own] + [f"/api/v1/leagues/{path}" for path in own]
        urls += [f"{ADMIN}{league_id}/change/", f"{ADMIN}{league_id}/next-season/"]
        urls += ["/api/v1/leagues/town-league/fixtures/?season=1"]
        counts = []
        for url in urls:
            with CaptureQueriesContext(connection) as queries:
                assert browser.get(url).status_code == 200
            counts.append(len(queries))
        with CaptureQueriesContext(connection) as queries:
            assert personal.list_finishes([olga.player_id])
        return [*counts, len(queries)]

    open_next(league_id)
    few = count_queries()
    organising.join(league_id, players[2:6], by=None)
    count_queries()
    assert count_queries() == few


def test_a_fixture_is_in_the_calendar_and_the_download(pair, ann, bill):
    assert b"deadline for" in write_calendar(ann)
    make_offer(*pair.ids, by=ann, times=[START + DAY])
    make_offer(*pair.ids, by=bill, times=[START + 2 * DAY])
    (held,) = personal.collect([ann.player_id])
    assert [list(fixture["offer"]["times"]) for fixture in held["fixtures"]] == [["2027-01-05T09:00:00Z"]]
    accept_offer(*pair.ids, START + DAY, by=bill)
    assert b"DTSTART:20270105T090000Z" in write_calendar(ann)


def test_an_erased_player_leaves_nobody_waiting(pair, ann, bill):
    erase_account(ann)
    run_sweeps()
    assert league_of(pair.league_id).members == (bill.player_id,)
    assert pair.fixture.settled
    assert "Ann" not in points_of(pair.fixture.division)
    assert_log_is_sound()
