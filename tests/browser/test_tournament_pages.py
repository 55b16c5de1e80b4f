import re

from playwright.sync_api import expect

from accounts.players.services import computer_players
from tests.support.pages import check_page
from tests.support.tournaments import new_tournament, play_rounds, start_next
from tournaments.services import entries, results

CUP = "/tournaments/winter-cup/"


def test_a_player_enters_and_is_taken_to_the_table_when_the_round_starts(visit, ann):
    key = new_tournament(computer_players("club"), venue="online")
    page = visit("/", ann, phone=True)
    page.get_by_role("link", name="Winter Cup").click()
    page.get_by_role("button", name="Enter").click()
    expect(page.get_by_text("You are in.")).to_be_visible()
    check_page(page, "tournament-entrants")
    game = start_next(key).matches[1].open_game.id
    expect(page).to_have_url(re.compile(f"/games/{game}/"))


def test_standings_follow_results_and_a_number_opens_in_place(visit, olga):
    key = new_tournament(5)
    entries.enter(key, by=olga)
    start_next(key)
    page = visit(CUP, olga, phone=True)
    results.enter_result(key, 1, 1, (117, 60), by=olga)
    page.get_by_role("link", name="57", exact=True).click()
    expect(page.get_by_role("dialog")).to_contain_text("Point margin of")
    check_page(page, "tournament-terms")
    page.get_by_role("button", name="Close").click()
    check_page(page, "tournament-standings")
    for link in ("Pairings", "Crosstable", "History"):
        page.get_by_role("link", name=link, exact=True).click()
        page.wait_for_load_state()
        check_page(page, f"tournament-{link.lower()}")


def test_a_bracket_fits_a_phone_in_the_dark(visit):
    play_rounds(new_tournament(6, format="double-knockout"), 2)
    page = visit(CUP, phone=True, color_scheme="dark")
    expect(page.get_by_role("group", name="Losers' bracket")).to_contain_text("P6")
    check_page(page, "tournament-bracket")


def test_the_hall_screen_counts_down_and_turns_its_own_pages(visit):
    key = new_tournament(30, round_length=1800)
    start_next(key)
    page = visit("about:blank")
    page.clock.install()
    page.goto(f"{CUP}screen/")
    expect(page.get_by_role("timer")).to_have_text(re.compile("29:|30:00"))
    check_page(page, "tournament-screen")
    results.enter_result(key, 1, 1, (117, 60), by=None)
    expect(page.get_by_text("117–60")).to_be_attached()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 10)  # Or a slow test would miss a page.
    seen = set()
    for _ in range(3):
        seen.update(page.locator("section:last-of-type li:visible span").all_inner_texts())
        page.clock.run_for(8000)
    assert len(seen) == 30
