"""The desk of an event that is too large to show whole."""

from playwright.sync_api import expect

from accounts.models import Player
from tests.support.pages import check_page
from tests.support.tournaments import new_tournament, start_next, tournament_of
from tournaments.services import results

from .test_desk import press, type_in


def test_the_keypad_and_the_search_reach_every_table(visit, olga):
    tournament_id = new_tournament(100)
    matches = start_next(tournament_id).matches
    first, second = (Player.objects.get(id=each).name for each in matches[47].players)
    page = visit("/admin/desk/winter-cup/", olga)
    slips, saved = page.locator("#slips li"), page.locator("#answer")
    expect(page.get_by_label("Table", exact=True)).to_be_focused()
    expect(page.locator("[data-table]")).to_have_count(40)

    type_in(page, 47)
    expect(page.locator("#keypad [data-seat]")).to_have_text([first, second])
    type_in(page, 104, 70)
    expect(saved).to_contain_text(f"Table 47: {first} 104, {second} 70.")

    # Typing does not wait for the names, and a slip that cannot be sent stays.
    held = []
    page.route("**/names/", lambda route: held.append(route))
    type_in(page, 48, 104, 48, 49, 104, 49, 77, 104, 77, 1, 104, 71)
    expect(slips).to_have_count(4)
    for route in held:
        route.abort() if "/49/" in route.request.url else route.continue_()
    page.unroute("**/names/")
    expect(slips).to_contain_text(["Piquet did not answer", "There is no such table"])
    slips.last.get_by_role("button", name="Drop this slip").click()
    press(page, "Send it again")
    expect(slips).to_have_count(0)

    # A slip for a match that changed after its table was typed is refused, as in a small event.
    type_in(page, 50)
    expect(page.locator("#keypad [data-seat]").first).not_to_have_text("Score 1")
    page.route("**/names/", lambda route: route.abort())
    results.enter_result(tournament_id, 1, 50, (60, 105), by=None)
    type_in(page, 104, 50)
    expect(slips).to_contain_text("this has changed")
    press(page, "Drop this slip")
    t = tournament_of(tournament_id)
    scores = {match.table: result.scores for match in t.matches if (result := t.result_of(match))}
    assert scores == {1: (104, 71), 47: (104, 70), 48: (104, 48), 49: (104, 49), 50: (60, 105)}

    page.get_by_label("Find a player or a table").fill("47")
    expect(page.locator("[data-table] .score")).to_have_text(["104–70"])
    page.get_by_label("Find a player or a table").fill(second.lower())
    expect(page.locator("#field .name")).to_have_text([second])
    page.set_viewport_size({"width": 360, "height": 740})
    check_page(page, "desk-large")
