"""What was typed at the desk and not saved outlasts its page."""

from playwright.sync_api import expect

from tests.support.tournaments import finish_round, new_tournament, start_next, tournament_of
from tournaments.services.advance import advance


def test_an_unsaved_slip_and_name_outlast_a_reload(visit, olga):
    start_next(new_tournament(4))
    page = visit("/admin/desk/winter-cup/", olga)
    page.on("dialog", lambda question: question.accept())
    page.route("**/do/**", lambda route: route.abort())
    page.get_by_label("Table", exact=True).focus()
    page.keyboard.type("2\n104\n61\n")
    page.get_by_label("Name of a player who has come").focus()
    page.keyboard.type("Zoé\n")
    expect(page.get_by_role("alert")).to_have_count(2)
    page.unroute("**/do/**")

    page.reload()
    expect(page.locator("#slips")).to_contain_text("still here when you left the page")
    page.get_by_role("button", name="Send it again").click()
    expect(page.locator("[data-table='2'] .score")).to_have_text("104–61")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("#field")).to_contain_text("Zoé")
    unsaved = page.locator("#slips li, #arrivals form")
    expect(unsaved).to_have_count(0)
    page.reload()
    expect(unsaved).to_have_count(0)


def test_a_slip_outlasts_its_tab_while_another_tab_saves_its_own(visit, olga):
    start_next(new_tournament(4))
    first = visit("/admin/desk/winter-cup/", olga)
    second = first.context.new_page()
    second.goto(first.url)
    second.route("**/do/**", lambda route: route.abort())
    second.get_by_label("Table", exact=True).focus()
    second.keyboard.type("2\n104\n61\n")
    expect(second.get_by_role("alert")).to_have_count(1)
    second.close()

    first.get_by_label("Table", exact=True).focus()
    first.keyboard.type("1\n110\n40\n")
    expect(first.locator("[data-table='1'] .score")).to_have_text("110–40")
    expect(first.locator("#slips li")).to_have_count(0)
    first.reload()

    first.get_by_role("button", name="Send it again").click()
    expect(first.locator("[data-table='2'] .score")).to_have_text("104–61")


def test_a_slip_left_from_an_earlier_round_can_correct_its_own_table(visit, olga):
    cup = new_tournament(4)
    start_next(cup)
    page = visit("/admin/desk/winter-cup/", olga)
    page.on("dialog", lambda question: question.accept())
    page.route("**/do/**", lambda route: route.abort())
    page.get_by_label("Table", exact=True).focus()
    page.keyboard.type("2\n120\n20\n")
    expect(page.get_by_role("alert")).to_have_count(1)
    page.unroute("**/do/**")
    finish_round(cup)
    start_next(cup)

    page.reload()
    page.get_by_role("button", name="Send it again").click()
    expect(page.locator("#slips")).to_contain_text("this has changed. Round 1, table 2")
    page.get_by_role("button", name="Send it again").click()
    page.locator("#slips").get_by_label("Reason").fill("The slip says so")
    page.get_by_role("button", name="Correct it").click()

    expect(page.locator("#slips li")).to_have_count(0)
    advance(cup)
    first, second = tournament_of(cup).rounds
    assert (first.matches[2].counted[0].totals, second.matches[2].counted) == ((120, 20), [])
