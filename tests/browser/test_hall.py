"""What must stay readable on the wall, on a laptop and on a phone."""

from playwright.sync_api import expect

from accounts.models import Player
from tests.support.pages import check_page
from tests.support.tournaments import finish_round, new_tournament, play_rounds, start_next
from tournaments.services import entries, organising, results

NAMES = [
    f"{first} {last}"
    for first in ("Alexandra", "Christopher", "Jo", "Marie-Claire")
    for last in ("van der Westhuizen", "Fitzgerald", "Ng", "Papadopoulos")
]
CUT_OFF = "each => each.filter((one) => one.scrollWidth > one.clientWidth).map((one) => one.textContent)"


def test_long_names_and_wide_tables_stay_in_view(visit):
    field = [Player.objects.create(name=name, starting_rating=2000 - n) for n, name in enumerate(NAMES)]
    cup = new_tournament(field[:8], "Cup", format="double-knockout")
    play_rounds(cup, 1)
    start_next(cup)
    results.forfeit(cup, 2, 1, 0, by=None, reason="Gone home")
    page = visit("/tournaments/cup/screen/")
    expect(page.get_by_text("Losers' round 1").first).to_be_visible()
    assert page.locator("#screen li span").evaluate_all(CUT_OFF) == []
    check_page(page, "hall-wall")

    finish_round(cup)
    play_rounds(cup, 2)
    play_rounds(cup, totals=lambda t, match: (60, 105) if match.players[0] == field[0].id else (105, 60))
    page.goto("/tournaments/cup/")
    expect(page.get_by_role("heading", name="Second final")).to_be_visible()
    assert page.locator(".scroll").evaluate_all(CUT_OFF) == []
    check_page(page, "hall-bracket")

    league = new_tournament(field[:12], "All", format="round-robin")
    play_rounds(league, 1)
    entries.withdraw(league, field[11].id, by=None)
    phone = visit("/tournaments/all/crosstable/", phone=True)
    table = phone.get_by_role("group", name="Crosstable")
    # In one step, since the table is redrawn as the page connects.
    phone.evaluate(
        """() => {
          const table = document.querySelector("[aria-label=Crosstable]");
          table.scrollIntoView();
          table.scrollTo(table.scrollWidth, 0);
        }"""
    )
    expect(table.get_by_role("columnheader", name="11", exact=True)).to_be_in_viewport(ratio=0.9)
    expect(table.get_by_role("link", name=NAMES[0])).to_be_in_viewport(ratio=1)
    check_page(phone, "hall-crosstable")

    # A redraw leaves what was unfolded open, and the table where it was scrolled to.
    organising.describe(league, description="Bring a pencil.", by=None)
    phone.get_by_text("About this event").click()
    organising.describe(league, description="Bring a pen.", by=None)
    expect(phone.get_by_text("Bring a pen.")).to_be_visible()
    assert table.evaluate("(table) => table.scrollLeft") > 0
