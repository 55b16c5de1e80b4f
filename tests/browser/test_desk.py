"""A club night with real cards, on one laptop."""

from playwright.sync_api import expect

from accounts.models import Player
from games.paper.services import report_result
from tests.support.background import assert_log_is_sound
from tests.support.pages import check_page
from tests.support.tournaments import new_tournament, play_rounds, points_of, start_next, tournament_of
from tournaments.conduct import organising
from tournaments.models import Tournament

NAMES = ["Ada", "Bea", "Cyril", "Dot", "Émile", "Fay", "Gus", "Hal", "Ida", "Jo"]


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def type_in(page, *keys):
    for each in keys:
        page.keyboard.type(f"{each}\n")


def start_round(page, number):
    press(page, f"Pair round {number}")
    press(page, f"Publish round {number}")
    expect(page.get_by_role("heading", name=f"Round {number} is being played")).to_be_visible()


def type_results(page, tables):
    """The first-named wins at each."""
    page.get_by_label("Table", exact=True).focus()
    for table in tables:
        type_in(page, table, 104, 70 + table)
        expect(page.locator(f"[data-table='{table}'] .score")).to_have_text(f"104–{70 + table}")


def test_a_paper_evening_with_a_late_arrival_a_withdrawal_and_a_correction(visit, olga):
    page = visit("/admin/", olga)
    page.get_by_role("link", name="New tournament").click()
    page.get_by_label("Starts", exact=True).fill("2031-01-10T19:30")
    page.get_by_label("Must end by").fill("21:30")
    expect(page.locator("#proposal")).to_contain_text("Swiss, 3 rounds")
    check_page(page, "desk-setup")
    press(page, "Create and open the desk")

    press(page, "Add players")
    page.get_by_label("Names, one to a line").fill("\n".join(NAMES))
    press(page, "Enter them")
    start_round(page, 1)
    tournament_id = Tournament.objects.get().id

    expect(page.get_by_label("Table", exact=True)).to_be_focused()
    page.get_by_label("Name of a player who has come").focus()
    type_in(page, "Kit")
    expect(page.get_by_role("button", name="Kit")).to_be_visible()
    type_results(page, [3, 1, 2, 5, 4])
    start_round(page, 2)
    check_page(page, "desk")
    type_results(page, [1, 2, 3, 4, 5])

    press(page, "Gus")
    expect(page.get_by_role("dialog")).to_contain_text("Personal code")
    check_page(page, "desk-player")
    press(page, "Withdraw")
    expect(page.get_by_role("heading", name="Withdrawn")).to_be_visible()
    start_round(page, 3)

    before = points_of(tournament_id)
    won, lost = (
        Player.objects.get(id=each).name for each in tournament_of(tournament_id).match_at(1, 2).players
    )
    page.get_by_role("link", name="Round 1").click()
    press(page, "Correct table 2")
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("spinbutton", name=won).fill("72")
    dialog.get_by_role("spinbutton", name=lost).fill("104")
    dialog.get_by_role("textbox", name="Reason").fill("The slip was read upside down")
    press(page, "Correct the result")
    expect(page.locator("[data-table='2'] .winner")).to_have_text(lost)
    assert points_of(tournament_id) == before | {won: before[won] - 1, lost: before[lost] + 1}

    page.get_by_role("link", name="Round 3").click()
    type_results(page, [1, 2, 3, 4, 5])
    expect(page.get_by_role("heading", name="Finished")).to_be_visible()

    names, t = dict(Player.objects.values_list("name", "id")), tournament_of(tournament_id)
    assert [names["Kit"] in each.sheet.players for each in t.rounds] == [False, True, True]
    assert [names["Gus"] in each.sheet.players for each in t.rounds] == [True, True, False]
    points = points_of(tournament_id)
    assert (len(points), sum(points.values())) == (11, 15 + 1)  # Fifteen matches and a bye.
    expect(page.locator("#next")).to_contain_text(next(iter(points)))
    page.goto(f"/admin/desk/{t.slug}/print/slips/")
    check_page(page, "desk-slips")
    assert_log_is_sound()


def test_typing_survives_a_redraw_and_a_refusal(visit, olga):
    tournament_id = new_tournament(6)
    match = start_next(tournament_id).matches[3]
    page = visit("/admin/desk/winter-cup/", olga)
    expect(page.get_by_label("Table", exact=True)).to_be_focused()
    page.keyboard.type("1\n12")
    report_result(match.games[0].id, match.players[0], (110, 70))
    expect(page.get_by_role("button", name="Accept 110–70")).to_be_visible()
    type_in(page, 0, 105)

    expect(page.get_by_role("alert")).to_contain_text("both cannot reach it")
    expect(page.get_by_role("alert")).to_be_focused()
    expect(page.locator("#keypad [name=first]")).to_have_value("120")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("[data-table='1'] .score")).to_have_text("120–105")

    type_in(page, 1, 120, 15)
    expect(page.get_by_role("textbox", name="Reason")).to_be_focused()
    type_in(page, "A stray nought")
    expect(page.locator("[data-table='1'] .score")).to_have_text("120–15")

    press(page, "Accept 110–70")
    expect(page.locator("#next")).to_contain_text("Table 2 has no result yet.")
    page.set_viewport_size({"width": 360, "height": 740})
    check_page(page, "desk")


def test_a_swap_that_makes_a_rematch_asks_for_a_reason_in_its_dialog(visit, olga):
    tournament_id = new_tournament(4, review=True)
    play_rounds(tournament_id, 1)  # P1 beats P3, and P2 beats P4.
    page, asked = visit("/admin/desk/winter-cup/", olga), []

    # The button is redrawn while its dialog is on the way.
    page.route("**/swap/", lambda route: asked.append(route), times=1)
    page.locator("#round").get_by_role("button", name="P2").click()
    organising.set_paused(tournament_id, True, by=None)
    expect(page.get_by_role("button", name="Resume")).to_be_visible()
    asked[0].continue_()

    page.get_by_label("Change places with").select_option(label="P3")
    press(page, "Swap")
    expect(page.get_by_role("alert")).to_contain_text("met in round 1")
    type_in(page, "P2 must sit by the door")
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(page.locator("#next")).to_contain_text("met in round 1")
