"""A page and the API post to one action, so they refuse alike."""

from datetime import UTC, datetime

from accounts.models import Player
from tests.support.html import read_form
from tests.support.leagues import DAY, league_of, new_league
from tournaments.leagues.actions import LeagueSettingsSerializer
from tournaments.leagues.domain.plan import LeaguePlan
from tournaments.leagues.services.fixtures import make_offer

ADMIN, API = "/admin/tournaments/league/", "/api/v1/leagues/town-league/"


def send(browser, url, button, **typed):
    return browser.post(url, read_form(browser.get(url).text, button)[1] | typed, follow=True)


def test_a_refused_extension_names_its_field_and_keeps_what_was_typed(pair, olga, browser_of, api_of):
    typed = {"until": "2027-01-05T10:00", "reason": "Snow"}
    error = api_of(olga).post(f"/api/v1{pair.url}extend/", typed).json()["error"]
    page = send(browser_of(olga), f"{ADMIN}{pair.league_id}/extend/{pair.fixture.id}/", "Extend", **typed)
    assert error["code"] == "bad-extension"
    assert page.context["form"].errors == error["fields"] == {"until": [error["message"]]}
    assert read_form(page.text, "Extend")[1].items() >= typed.items()


def test_a_refused_first_day_keeps_the_moves_and_the_number_of_divisions(olga, browser_of):
    league_id, browser = new_league(5), browser_of(olga)
    url, top = f"{ADMIN}{league_id}/next-season/?divisions=2", league_of(league_id).members[-1]
    page = send(browser, url, "Open season 1", first_day="2020-01-01", **{f"level_{top}": 1})
    assert list(page.context["form"].errors) == ["first_day"]
    browser.post(url, read_form(page.text, "Open season 1")[1] | {"first_day": "2027-01-04"})
    first, second = league_of(league_id).open_season.divisions
    assert (top in first.players, len(second.players)) == (True, 2)


def test_every_setting_is_in_the_api_and_on_the_page_and_is_saved_unchanged(olga, browser_of):
    assert tuple(LeagueSettingsSerializer().fields) == LeaguePlan.__struct_fields__
    league_id = new_league(2, double=True, rated=False, method="best", overdue="both", promoted=0)
    before, browser, url = league_of(league_id), browser_of(olga), f"{ADMIN}{league_id}/settings/"
    page = browser.get(url).text
    assert [name for name in LeaguePlan.__struct_fields__ if f'name="{name}"' not in page] == ["terms"]
    assert "The settings are saved." in send(browser, url, "Save").text
    assert league_of(league_id) == before


def test_the_api_does_not_overwrite_settings_that_it_has_not_seen(olga, api_of):
    new_league(2)
    api = api_of(olga)
    seen = api.get(API).json()["seen"]
    assert api.patch(API, {"settings": {"promoted": 2}, "seen": seen}).status_code == 200
    assert api.patch(API, {"settings": {"promoted": 3}, "seen": seen}).json()["error"]["code"] == "changed"


def test_adding_nobody_says_what_to_do(olga, browser_of):
    url = f"{ADMIN}{new_league([])}/"
    page = browser_of(olga).post(f"{url}members/", follow=True, headers={"Referer": f"{url}change/"})
    assert "Tick the players to add." in page.text


def test_adding_somebody_who_has_been_suspended_meanwhile_says_so(ann, olga, browser_of):
    url = f"{ADMIN}{new_league([])}/"
    Player.objects.filter(id=ann.player_id).update(status="suspended")
    ticked, headers = {"players": ann.player_id}, {"Referer": f"{url}change/"}
    page = browser_of(olga).post(f"{url}members/", ticked, follow=True, headers=headers)
    assert "Ann cannot play at present." in page.text


def test_a_time_in_the_hour_that_the_clocks_repeat_can_be_accepted_and_given_up(
    make_pair, ann, bill, browser_of, clock
):
    time = datetime(2027, 10, 31, 1, 30, tzinfo=UTC)
    clock.move_to(time - 3 * DAY)
    Player.objects.filter(id=bill.player_id).update(time_zone="Europe/London")
    pair, browser = make_pair(), browser_of(bill)
    make_offer(*pair.ids, by=ann, times=[time])
    browser.post(f"{pair.url}accept/", {"time": time.isoformat()})
    assert pair.fixture.starts_at == time
    browser.post(f"{pair.url}back-out/", {"time": time.isoformat()})
    assert pair.fixture.starts_at is None
