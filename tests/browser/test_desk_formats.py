"""A drop-in evening and a match between two clubs, from the set-up page to the last result."""

from playwright.sync_api import expect

from tests.browser.test_desk import press, type_in
from tests.support.background import assert_log_is_sound
from tests.support.pages import check_page
from tests.support.tournaments import points_of, tournament_of
from tournaments.models import Tournament


def check_both_widths(page, name):
    for width in (360, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        check_page(page, name)


def test_a_drop_in_evening_of_seven_who_come_and_go(visit, olga):
    page = visit("/admin/tournaments/tournament/add/", olga)
    page.get_by_role("button", name="Drop-in").click()
    expect(page.locator("#proposal")).to_contain_text("One button pairs whoever is free.")
    press(page, "Create and open the desk")
    top, dialog, won = page.locator("#next"), page.get_by_role("dialog"), []

    def arrive(*names):
        page.get_by_label("Name of a player who has come").focus()
        type_in(page, *names)

    def pair(waiting, then):
        expect(top).to_contain_text(f"{waiting} players are waiting")
        press(page, "Pair them")
        expect(top).to_contain_text(then)

    def finish(table):
        row = page.locator(f"[data-table='{table}']")
        won.append(row.locator("[data-name]").first.inner_text())
        page.get_by_label("Table", exact=True).focus()
        type_in(page, table, 104, 60 + len(won))
        expect(row).to_have_count(0)

    arrive("Ada", "Bea", "Cyril", "Dot", "Émile")
    pair(5, "1 player is waiting")
    expect(top).to_contain_text("Émile")
    arrive("Fay", "Gus")
    press(page, "Pause Gus")
    expect(page.get_by_role("button", name="Back Gus")).to_be_visible()
    finish(1)
    expect(top).to_contain_text("4 players are waiting")
    check_both_widths(page, "drop-in-desk")
    pair(4, "Nobody is waiting")
    for table in (2, 1, 3):
        finish(table)

    press(page, "Ada")
    press(page, "They are leaving")
    expect(page.get_by_role("heading", name="Left")).to_be_visible()
    press(page, "Back Gus")
    expect(top).to_contain_text("6 players are waiting")
    press(page, "Two have chosen each other…")
    dialog.get_by_role("combobox", name="Player").select_option(label="Gus")
    dialog.get_by_role("combobox", name="Opponent").select_option(label="Bea")
    press(page, "Give them a table")
    expect(top).to_contain_text("4 players are waiting")

    press(page, "Record a game…")
    dialog.get_by_role("combobox", name="Player").select_option(label="Ada")
    dialog.get_by_role("combobox", name="Opponent").select_option(label="Gus")
    dialog.get_by_label("Player's total").fill("101")
    dialog.get_by_label("Opponent's total").fill("88")
    check_page(page, "drop-in-record")
    press(page, "Record it")
    expect(page.locator(".results")).to_contain_text("101–88")
    won.append("Ada")

    page.once("dialog", lambda question: question.accept())
    press(page, "End the evening")
    expect(top).to_contain_text("The last games are being played")
    finish(1)
    expect(page.get_by_role("heading", name="Finished")).to_be_visible()
    points = points_of(Tournament.objects.get().id)
    assert points == {name: won.count(name) for name in ("Ada", "Bea", "Cyril", "Dot", "Émile", "Fay", "Gus")}
    assert_log_is_sound()


def test_a_match_between_two_clubs_with_a_substitute(visit, olga):
    page = visit("/admin/tournaments/tournament/add/", olga)
    page.get_by_text("More choices").click()
    page.get_by_label("Rounds", exact=True).fill("1")
    expect(page.get_by_text("Teams", exact=True)).to_be_hidden()
    for_teams = page.locator("option[value=all-against-all]")
    expect(for_teams).to_have_count(0)
    page.get_by_text("Larger events").click()
    expect(for_teams).to_have_count(1)
    page.get_by_label("Boards in a team").fill("3")
    expect(page.locator("#proposal")).to_contain_text("Match points for a team's win: 2.")
    press(page, "Create and open the desk")

    squads = {"Home": ["Ada", "Bea", "Cyril", "Dot"], "Away": ["Émile", "Fay", "Gus"]}
    for name, squad in squads.items():
        press(page, "Add a team")
        page.get_by_label("Name of the team").fill(name)
        page.get_by_label("Squad, one to a line").fill("\n".join(squad))
        press(page, "Enter the team")
        expect(page.locator("#field")).to_contain_text(squad[-1])
    press(page, "Pair round 1")
    press(page, "Publish round 1")

    press(page, "Line-up: Home")
    page.get_by_role("combobox", name="Board 2").select_option(label="Dot")
    check_page(page, "teams-line-up")
    press(page, "Save the line-up")
    press(page, "Go ahead")
    expect(page.locator("[data-table='2']")).to_contain_text("Dot")

    # Lots decide which team is named first. Its player comes first on every board, whoever deals.
    home_first = page.locator("[data-table='1'] [data-name]").first.inner_text() == "Ada"
    page.get_by_label("Table", exact=True).focus()
    for table, home, away in ((1, 70, 102), (2, 104, 61)):
        type_in(page, table, *((home, away) if home_first else (away, home)))
    expect(page.locator("[data-table='2'] .winner")).to_have_text("Dot")
    expect(page.locator("[data-table='2'] .score")).to_have_text("104–61" if home_first else "61–104")
    check_both_widths(page, "teams-desk")
    type_in(page, 3, *((110, 90) if home_first else (90, 110)))
    expect(page.locator("#next")).to_contain_text("First place: Home.")

    t = tournament_of(Tournament.objects.get().id)
    assert points_of(t.id) == {"Home": 2, "Away": 0}
    page.goto(f"/admin/desk/{t.slug}/print/team-sheets/")
    expect(page.locator("tfoot")).to_contain_text("2–1" if home_first else "1–2")
    check_both_widths(page, "teams-sheet")
    assert_log_is_sound()
