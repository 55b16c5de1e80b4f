"""Each action, by page and by API, sent twice and sent from a page that is out of date.

A page's form is sent with the fields that the page itself gave it.
"""

import re

import pytest
from msgspec.structs import replace

from games.models import StoredEvent
from tests.support.background import run_sweeps
from tests.support.html import read_form
from tests.support.leagues import DAY, START, league_of, new_league, open_next, play_season
from tests.support.tournaments import new_tournament, play_rounds
from tournaments.leagues.models import League
from tournaments.leagues.services import organising
from tournaments.leagues.services.fixtures import accept_offer, back_out, make_offer
from tournaments.services import results

ADMIN, API, PAGE = "/admin/tournaments/league/", "/api/v1/leagues/town-league/", "/leagues/town-league/"
EVENING = START + 2 * DAY
TIME = EVENING.isoformat()


def draw(browser, url, button, **typed):
    """Fill in the form that has this button. Gives a function that sends it, and gives the page that follows."""
    action, fields = read_form(browser.get(url).text, button)
    return lambda: (
        browser.post(
            action or url, fields | typed, follow=True, headers={"Referer": f"http://testserver{url}"}
        ).text
    )


def call(client, url, **body):
    return lambda: client.post(url, body).text


def assert_acts_once(send):
    before = StoredEvent.objects.count()
    send()
    after = StoredEvent.objects.count()
    second = send()
    assert before < after == StoredEvent.objects.count()
    assert not re.search(r'class="note error"[^>]*>[^<]', second)
    assert '"error"' not in second


def assert_refused(send, words):
    before = StoredEvent.objects.count()
    assert words in send()
    assert StoredEvent.objects.count() == before


def test_every_form_sent_twice_acts_once(olga, ann, bill, cara, browser_of):
    organiser, first, second = browser_of(olga), browser_of(ann), browser_of(bill)
    assert_acts_once(draw(organiser, f"{ADMIN}add/", "Create the league", name="Town League"))
    league_id = League.objects.get().id
    manage, preview = f"{ADMIN}{league_id}/change/", f"{ADMIN}{league_id}/next-season/"
    assert_acts_once(draw(organiser, f"{ADMIN}{league_id}/settings/", "Save", window_days=7))
    assert_acts_once(draw(organiser, manage, "Add those ticked", players=[cara.player_id]))
    assert_acts_once(draw(organiser, manage, "Remove"))
    assert_acts_once(draw(first, PAGE, "Join the league"))
    assert_acts_once(draw(second, PAGE, "Join the league"))
    assert_acts_once(draw(organiser, preview, "Open season 1"))
    run_sweeps()
    (fixture_id,) = league_of(league_id).fixtures
    url = f"{PAGE}fixtures/{fixture_id}/"
    assert_acts_once(draw(first, url, "Send the offer", time_0="2027-01-06T09:00"))
    assert_acts_once(draw(second, url, "Accept"))
    assert_acts_once(draw(second, url, "I cannot make it"))
    assert_acts_once(draw(second, url, "Report the result"))
    assert_acts_once(draw(organiser, f"{ADMIN}{league_id}/extend/{fixture_id}/", "Extend", reason="Snow"))
    play_season(league_id)
    assert_acts_once(draw(organiser, preview, "Only close season 1"))
    assert_acts_once(draw(first, PAGE, "Give up my place"))


def test_every_call_sent_twice_acts_once(olga, ann, bill, api_of):
    organiser, first, second = api_of(olga), api_of(ann), api_of(bill)
    assert_acts_once(call(organiser, "/api/v1/leagues/", name="Town League"))
    league_id = League.objects.get().id
    assert_acts_once(lambda: organiser.patch(API, {"settings": {"window_days": 7}}).text)
    assert_acts_once(call(first, f"{API}join/", season=1))
    assert_acts_once(call(second, f"{API}join/"))
    mark = organiser.get(f"{API}next-season/").json()["mark"]
    assert_acts_once(call(organiser, f"{API}seasons/", number=1, first_day="2027-01-04", mark=mark))
    run_sweeps()
    url = f"{API}fixtures/{next(iter(league_of(league_id).fixtures))}/"
    assert_acts_once(call(first, f"{url}offer/", times=[TIME], opponent=bill.player_id))
    assert_acts_once(call(second, f"{url}accept/", time=TIME, paper=False))
    assert_acts_once(call(second, f"{url}back-out/", time=TIME))
    assert_acts_once(call(second, f"{url}paper/"))
    seen = organiser.get(url).json()["seen"]
    assert_acts_once(call(organiser, f"{url}extend/", until="2027-02-01T00:00Z", reason="Snow", seen=seen))
    assert_acts_once(call(first, f"{API}leave/", at_once=True))
    assert_acts_once(call(organiser, f"{API}seasons/1/close/"))
    assert (
        organiser.post("/api/v1/leagues/", {"name": "Town League", "key": "another"}).json()["slug"]
        == "town-league-2"
    )


@pytest.mark.parametrize("way", ["page", "API"])
def test_a_fixture_is_arranged_only_as_it_was_seen(pair, olga, ann, bill, browser_of, api_of, way):
    api = f"/api/v1{pair.url}"
    make_offer(*pair.ids, by=ann, times=[EVENING], paper=True)
    accept = {
        "page": draw(browser_of(bill), pair.url, "Accept"),
        "API": call(api_of(bill), f"{api}accept/", time=TIME, paper=True),
    }[way]
    make_offer(*pair.ids, by=ann, times=[EVENING])
    assert_refused(accept, "That time is now for play online.")

    accept_offer(*pair.ids, EVENING, by=bill)
    call_off = {
        "page": draw(browser_of(bill), pair.url, "I cannot make it"),
        "API": call(api_of(bill), f"{api}back-out/", time=TIME),
    }[way]
    back_out(*pair.ids, by=ann)
    make_offer(*pair.ids, by=ann, times=[EVENING + DAY])
    accept_offer(*pair.ids, EVENING + DAY, by=bill)
    assert_refused(call_off, "The agreed time is now Thu 7 Jan 2027")

    seen = api_of(olga).get(api).json().get("seen")
    extend = {
        "page": draw(
            browser_of(olga), f"{ADMIN}{pair.league_id}/extend/{pair.fixture.id}/", "Extend", reason="Snow"
        ),
        "API": call(api_of(olga), f"{api}extend/", until="2027-02-01T00:00Z", reason="Snow", seen=seen),
    }[way]
    results.forfeit(pair.fixture.division, 1, 1, 0, by=olga)
    run_sweeps()
    assert_refused(extend, "this has changed. Look at the fixture again.")


def test_settings_do_not_overwrite_a_change_that_was_not_seen(pair, olga, browser_of):
    save = draw(browser_of(olga), f"{ADMIN}{pair.league_id}/settings/", "Save", promoted=2)
    plan = replace(league_of(pair.league_id).plan, window_days=21)
    organising.change_league(pair.league_id, "Town League", plan, by=None)
    assert_refused(save, "this has changed. Look at the settings again.")
    assert_refused(save, 'name="window_days" value="21"')


def test_a_season_does_not_open_under_settings_that_changed_after_its_preview(olga, browser_of):
    league_id = new_league(4)
    open_it = draw(browser_of(olga), f"{ADMIN}{league_id}/next-season/", "Open season 1")
    organising.change_league(
        league_id, "Town League", replace(league_of(league_id).plan, double=True), by=None
    )
    assert_refused(open_it, "Look again.")


def test_what_was_meant_for_one_season_is_not_done_to_the_next(olga, ann, bill, cara, browser_of, api_of):
    league_id, organiser = new_league([ann, bill]), browser_of(olga)
    manage = f"{ADMIN}{league_id}/change/"
    late = [
        draw(browser_of(ann), PAGE, "Give up my place"),
        draw(browser_of(cara), PAGE, "Join the league"),
        draw(organiser, manage, "Remove"),
        draw(organiser, manage, "Add those ticked", players=[cara.player_id]),
        call(api_of(ann), f"{API}leave/", season=1),
        call(api_of(cara), f"{API}join/", season=1),
    ]
    open_it = draw(organiser, f"{ADMIN}{league_id}/next-season/", "Open season 1", first_day="2027-02-01")
    open_next(league_id)
    for send in late:
        assert_refused(send, "The next season is now season 2.")
    assert_refused(open_it, "Season 1 was open already")
    assert_refused(call(api_of(olga), f"{API}seasons/", number=1, first_day="2027-02-01"), "opened-otherwise")


def test_a_night_counts_once_and_in_the_season_that_it_was_meant_for(olga, browser_of, api_of):
    league_id, organiser = new_league([], kind="nights"), browser_of(olga)
    manage = f"{ADMIN}{league_id}/change/"
    open_next(league_id)
    play_rounds(new_tournament(2, format="round-robin"))
    count = draw(organiser, manage, "Count this night")
    assert_acts_once(count)
    open_next(league_id)
    for send in (count, call(api_of(olga), f"{API}nights/", tournament="winter-cup", season=1)):
        assert_refused(send, "The open season is now season 2.")
    assert "Count this night" not in organiser.get(manage).text
