"""A drop-in from two phones, an arena, and the pages of groups and teams."""

import re

from playwright.sync_api import expect

from accounts.codes.services import codes_of
from accounts.models import Player
from tests.support.pages import check_page
from tests.support.tournaments import new_team_event, new_tournament, play_rounds, start_next, tournament_of
from tournaments.services import drop_in, results

CUP = "/tournaments/winter-cup/"


def test_two_phones_choose_each_other_at_a_drop_in(visit, ann):
    key, dora = new_tournament([], format="drop-in"), Player.objects.create(name="Dora")
    drop_in.pair_now(key, by=None)
    anns, doras = visit(CUP, ann, phone=True), visit(CUP, phone=True)
    anns.get_by_role("button", name="I am here").click()
    doras.get_by_role("link", name="Type your code").click()
    doras.get_by_role("textbox").fill(codes_of([dora])[dora.id])
    doras.keyboard.press("Enter")
    doras.get_by_role("button", name="I am here").click()
    expect(anns.locator(".queue")).to_contain_text("Dora")
    expect(anns.locator("tr.mine")).to_contain_text("Ann")
    doras.get_by_role("button", name="Ask Ann").click()
    check_page(doras, "drop-in-own")
    anns.get_by_role("button", name="Accept").click()
    expect(doras.get_by_text("You play Ann at table 1.")).to_be_visible()

    expect(anns.get_by_text("You play Dora at table 1.")).to_be_visible()
    results.enter_result(key, 1, 1, (104, 61), by=None)
    expect(anns.get_by_text("You are waiting for an opponent.")).to_be_visible()
    expect(anns.get_by_role("link", name="43", exact=True)).to_be_visible()
    check_page(anns, "drop-in")


def test_an_arena_takes_those_whose_page_is_open_to_their_table(visit, ann, bill, cara):
    key = new_tournament([cara], format="drop-in", venue="online", pace="interval")
    drop_in.pair_now(key, by=None)
    pages = [visit(CUP, user, phone=True) for user in (ann, bill)]
    pages[0].get_by_role("button", name="Join in").click()
    expect(pages[0].get_by_text("Keep this page open")).to_be_visible()
    pages[1].get_by_role("button", name="Join in").click()
    for page in pages:
        expect(page).to_have_url(re.compile("/games/"))
    assert set(tournament_of(key).unfinished[0].players) == {ann.player_id, bill.player_id}


def test_groups_and_teams_fit_a_phone_and_stay_whole_on_the_wall(visit):
    play_rounds(new_tournament(16, format="groups", groups=4), 1)
    phone, wall = visit(CUP, phone=True), visit(f"{CUP}screen/")
    check_page(phone, "groups")
    expect(wall.locator(".places li:visible")).to_have_count(10)
    key = new_team_event(4, boards=4)
    start_next(key)
    results.enter_result(key, 1, 2, (104, 61), by=None)
    phone.goto("/tournaments/team-cup/rounds/")
    check_page(phone, "team-round")
