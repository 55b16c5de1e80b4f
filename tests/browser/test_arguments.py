"""Settling an argument at a paper table, and on the scoring pages."""

import re
from urllib.parse import urlencode

from django.urls import reverse
from playwright.sync_api import expect

from accounts.codes.services import codes_of
from accounts.models import Club, Player
from games.services.paper import note_deal, report_result
from tests.games.scoring.test_scoring_pages import HANDS
from tests.support.disputes import first_round
from tests.support.games import state_of
from tests.support.pages import check_page
from tests.support.tournaments import new_players
from tournaments.services import rounds


def test_a_code_holder_goes_from_the_call_of_time_to_how_the_result_came_in(visit, olga):
    Club.objects.update_or_create(defaults={"members_only": True})
    cup, (game_id,) = first_round(*new_players(2))
    first, second = (Player.objects.get(id=each) for each in state_of(game_id).setup.players)
    phone = visit("/code/", phone=True)
    phone.get_by_label("Your personal code").fill(codes_of([first])[first.id])
    phone.get_by_role("button", name="Continue").click()
    pad = phone.get_by_role("region", name="Score pad")
    expect(pad).to_be_visible()

    def write(one, other):
        pad.get_by_label(first.name).fill(str(one))
        pad.get_by_label(second.name).fill(str(other))
        pad.get_by_role("button", name="Write it down").click()

    note_deal(game_id, first.id, 1, (30, 10))  # From another tab.
    write(25, 12)
    expect(pad.get_by_role("alert")).to_contain_text("Deal 1 was written on another page")
    expect(pad.get_by_role("row", name="Total")).to_have_text("Total3010")
    write(25, 12)
    expect(pad.get_by_role("button", name="Strike out deal 2")).to_be_visible()
    expect(pad.get_by_text("Time was called")).to_be_hidden()

    write(50, 0)
    expect(pad.get_by_role("button", name="Report these totals", exact=True)).to_be_visible()
    write(0, 90)
    expect(pad.get_by_text("the game ended at deal 3")).to_be_visible()
    expect(pad.get_by_role("button", name="Report these totals")).to_have_count(0)
    for deal in (4, 3):
        pad.get_by_role("button", name=f"Strike out deal {deal}").click()
    expect(pad.get_by_role("button", name="Strike out deal 2")).to_be_visible()

    rounds.call_time(cup, 1, by=None)
    expect(phone.get_by_text("Time has been called")).to_be_visible()
    check_page(phone, "pad-time-called")
    pad.get_by_role("button", name="Time was called").click()
    expect(phone.get_by_text("You reported")).to_be_visible()

    report_result(game_id, second.id, (45, 22))
    director = visit(f"/games/{game_id}/disputes/", olga, phone=True)
    check_page(director, "paper-dispute")
    director.get_by_role("button", name=f"{first.name}'s report is right").click()
    expect(phone.get_by_role("link", name="Your next table")).to_be_visible()
    assert state_of(game_id).outcome.totals == (55, 22)

    phone.reload()
    phone.get_by_text("How the result came in").click()
    with phone.expect_response(phone.url):
        phone.locator("#paper-notes").dispatch_event("changed")
    expect(phone.get_by_text(f"{second.name} reports:")).to_be_visible()
    check_page(phone, "paper-history")
    for path in (f"/games/{game_id}/paper/", f"/games/{game_id}/disputes/"):
        phone.goto(path)
        for link in phone.locator("main a").evaluate_all("links => links.map((link) => link.href)"):
            assert reverse("account_login") not in phone.request.get(link).url, link

    phone.get_by_role("link", name="Leagues").click()
    expect(phone.get_by_role("heading", name="Sign in")).to_be_visible()
    check_page(phone, "code-holder-strays")
    phone.get_by_role("link", name="Your table").click()
    expect(phone.get_by_role("heading", name=first.name)).to_be_visible()


def test_picked_cards_keep_their_tricks_and_points_ask_about_the_last_trick(visit):
    page = visit("/score/cards/?" + urlencode(HANDS | {"played": ["AS", "7S", "KS"]}, doseq=True), phone=True)
    page.get_by_text("Change the hands or the rules").click()
    page.get_by_text("Names and totals").click()
    page.get_by_label("Younger's name").fill("Bill")
    page.get_by_role("button", name="Score these hands").click()
    expect(page.get_by_text("The lead: king of spades. What did Bill play?")).to_be_visible()
    page.get_by_text("Change the hands or the rules").click()
    page.get_by_role("link", name="Start a new deal").click()
    expect(page.get_by_label("Younger's name")).to_have_value("Bill")
    expect(page.locator("[name=played], [data-hand] :checked")).to_have_count(0)

    page.goto("/score/points/?elder_total=85&entered=1-ruff-9&entered=0-tricks-16")
    check_page(page, "points-question")
    page.get_by_role("link", name="They were the last trick").click()
    expect(page.get_by_text(re.compile("Elder wins by 101 to 9"))).to_be_visible()
