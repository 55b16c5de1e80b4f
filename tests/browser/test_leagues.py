from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import Player
from tests.support.background import wait_until
from tests.support.leagues import league_of, new_league, play_season
from tests.support.pages import check_page
from tournaments.leagues.services import seasons


def test_an_organiser_opens_a_season_and_two_players_arrange_their_fixture(visit, olga, ann, bill):
    Player.objects.filter(id=bill.player_id).update(time_zone="Asia/Tokyo")
    league_id = new_league([ann, bill])
    organiser = visit(f"/admin/tournaments/league/{league_id}/change/", olga)
    organiser.get_by_role("link", name="Prepare season 1").click()
    check_page(organiser, "league-preview")
    organiser.get_by_role("button", name="Open season 1").click()
    expect(organiser.get_by_text("Season 1 is open.")).to_be_visible()
    check_page(organiser, "league-manage")
    (fixture,) = wait_until(lambda: league_of(league_id).open_fixtures)

    first = visit("/leagues/town-league/", ann, phone=True)
    check_page(first, "league")
    first.get_by_role("link", name="Offer times").click()
    check_page(first, "fixture-unarranged")
    second = visit(f"/leagues/town-league/fixtures/{fixture.id}/", bill)
    day = f"{timezone.now() + timedelta(days=3):%Y-%m-%d}"
    second.get_by_label("Time 1").fill(f"{day}T08:00")

    first.get_by_label("Time 1").fill(f"{day}T10:00")
    first.get_by_label("Time 2").fill(f"{day}T12:30")
    first.get_by_role("button", name="Send the offer").click()
    expect(first.get_by_text("21:30 JST for Bill")).to_be_visible()

    # The offer arrives by itself, and what Bill had begun to type is still there.
    expect(second.get_by_text("12:30 UTC for Ann")).to_be_visible()
    expect(second.get_by_label("Time 1")).to_have_value(f"{day}T08:00")
    check_page(second, "fixture-offered")
    second.get_by_role("button", name="21:30 JST").click()
    expect(first.get_by_role("heading", name="You play online")).to_be_visible()
    check_page(first, "fixture-agreed")
    assert f"{league_of(league_id).fixtures[fixture.id].agreed.starts_at:%Y-%m-%d %H:%M}" == f"{day} 12:30"


def test_an_organiser_enters_a_fixture_at_the_desk_and_a_phone_shows_what_decided_promotion(visit, olga, ann):
    names = ["Bartholomew Featherstonehaugh", "Cat Day", "Dov Weiss", "Émile Roux", "Fay Okonkwo"]
    others = [Player.objects.create(name=name, starting_rating=2000 - n) for n, name in enumerate(names)]
    league_id = new_league([*others, ann], division_size=3, rated=False)
    seasons.open_season(league_id, 1, timezone.localdate(), by=None)
    fixtures = wait_until(lambda: len(found := league_of(league_id).open_fixtures) == 2 and found)
    top, bottom = league_of(league_id).open_season.divisions
    fixture = next(each for each in fixtures if each.division == top.tournament)

    organiser = visit(f"/admin/tournaments/league/{league_id}/extend/{fixture.id}/", olga)
    check_page(organiser, "league-extend")
    organiser.get_by_role("link", name="at the desk").click()
    organiser.get_by_role("button", name="Enter the result").click()
    dialog = organiser.get_by_role("dialog")
    dialog.locator("[name=first]").fill("104")
    dialog.locator("[name=second]").fill("61")
    dialog.get_by_role("button", name="Enter the result").click()
    wait_until(lambda: league_of(league_id).fixtures[fixture.id].settled)

    def beats_the_next(t, match):
        """Round a ring, so that only the margin parts them."""
        first, second = map((top if t.id == top.tournament else bottom).players.index, match.players)
        return (105, 40 + first) if second == (first + 1) % 3 else (40 + second, 105)

    play_season(league_id, beats_the_next)
    phone = visit("/leagues/town-league/", ann, phone=True)
    lower = phone.locator("section", has=phone.get_by_role("heading", name="Division 2"))
    expect(lower.get_by_text("on a tie-break: Point margin")).to_be_visible()
    # In one call, since the page redraws itself as its stream opens.
    edges = phone.evaluate(
        """() => [...document.querySelectorAll("table.standings")].map((table) =>
          [...table.querySelectorAll("thead abbr")].map((each) => each.getBoundingClientRect().right))"""
    )
    assert [[0 < edge <= 360 for edge in table] for table in edges] == [[True] * 3] * 2
    check_page(phone, "league-finished")
