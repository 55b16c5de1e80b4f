"""The desk on a phone with large text."""

from playwright.sync_api import expect

from tests.support.tournaments import finish_round, new_tournament, start_next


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
