"""The desk on a phone, with long lines and large text."""

from playwright.sync_api import expect

from games.domain.decisions import Award
from tests.support.background import run_sweeps
from tests.support.disputes import rule
from tests.support.pages import check_page
from tests.support.tournaments import finish_round, games_of, new_tournament, start_next


def test_a_result_can_be_corrected_without_scrolling_sideways(visit, olga):
    start_next(cup := new_tournament(4))
    finish_round(cup)
    page = visit("/admin/desk/winter-cup/", olga, phone=True)
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert page.locator("#round").evaluate("panel => panel.scrollWidth <= panel.clientWidth")

    page.get_by_role("button", name="Correct table 1").click()
    expect(page.locator("#dialog-title")).to_be_visible()
    title, close = (page.locator(each).bounding_box() for each in ("#dialog-title", "#dialog > form"))
    assert title["y"] >= close["y"] + close["height"]


def test_how_a_game_was_cut_short_is_said_in_a_few_lines(visit, olga):
    start_next(cup := new_tournament(4))
    rule(games_of(cup)[0], olga, Award(0))
    run_sweeps()
    page = visit("/admin/desk/winter-cup/", olga, phone=True)
    check_page(page, "desk-awarded")

    assert (
        page.locator(".how").evaluate(
            "how => how.offsetHeight / parseFloat(getComputedStyle(how).lineHeight)"
        )
        < 3.5
    )
