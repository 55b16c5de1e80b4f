"""Finding a game in a browser."""

import re

from playwright.sync_api import expect

_TABLE = re.compile(r"/games/(\w+)/")


def post_preset(page, name="Steady"):
    """Tap a preset on Play, with nobody yet to meet."""
    page.get_by_role("button", name=name).click()
    expect(page.get_by_role("heading", name="Waiting for an answer")).to_be_visible()


def take_open_challenge(page):
    page.locator("#lobby").get_by_role("button", name="Accept").first.click()


def expect_dealt(*pages):
    """Wait until each page is at the table with the cards dealt, and give the game's id."""
    for page in pages:
        expect(page.locator("#table")).to_have_attribute("data-status", "playing")
    return _TABLE.search(pages[0].url)[1]


def meet_in_lobby(first, second):
    """Take two pages that are open at Play into one game, and give its id."""
    post_preset(first)
    take_open_challenge(second)
    return expect_dealt(first, second)
