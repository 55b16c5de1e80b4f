"""A page and the API post to one action, so they refuse alike."""

from tests.support.html import read_form
from tests.support.leagues import league_of, new_league
from tournaments.leagues.actions import LeagueSettingsSerializer
from tournaments.leagues.domain.plan import LeaguePlan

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
