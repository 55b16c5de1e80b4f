"""Making an event and filling it, with the slips that an organiser makes."""

from playwright.sync_api import expect

from accounts.models import Player
from tests.support.pages import check_page
from tests.support.tournaments import finish_round, new_tournament, start_next, tournament_of
from tournaments.models import Tournament
from tournaments.services import organising


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_copy_becomes_one_knockout_and_its_settings_keep_another_desks_change(visit, olga):
    source = new_tournament(4, playoff=2)
    page = visit("/admin/tournaments/tournament/", olga)
    page.get_by_role("link", name="Copy").click()
    page.get_by_text("More choices").click()
    expect(page.get_by_label("Playoff of the top")).to_have_value("2")
    page.get_by_label("Format").select_option("knockout")
    expect(page.get_by_label("Playoff of the top")).to_be_hidden()
    expect(page.locator("#proposal")).to_contain_text("Knockout")
    # The first click's request reaches the server, and its answer is lost to the second.
    page.locator("form.setup").evaluate(
        "form => fetch('', {method: 'POST', body: new URLSearchParams(new FormData(form))}).then(() => {})"
    )
    press(page, "Create and open the desk")
    expect(page.locator("#plan")).to_contain_text("Knockout")
    assert Tournament.objects.count() == 2

    page.goto("/admin/desk/winter-cup/settings/")
    page.get_by_label("Name", exact=True).fill("Spring Cup")
    organising.set_rounds(source, 6, by=None)
    press(page, "Save")
    expect(page.get_by_label("Rounds", exact=True)).to_have_value("6")
    expect(page.get_by_text("Changed while you had this page open.", exact=True)).to_have_count(1)
    check_page(page, "desk-settings-changed")
    press(page, "Save")
    expect(page.get_by_role("heading", name="Spring Cup")).to_be_visible()
    assert tournament_of(source).plan.rounds == 6


def test_a_pasted_list_is_previewed_corrected_and_paired(visit, olga):
    tournament_id = new_tournament(2, check_in=True)
    page = visit("/admin/desk/winter-cup/", olga, phone=True)
    for name in ("P1", "P2"):
        press(page, f"Check in {name}")
        expect(page.get_by_role("button", name=f"Here {name}")).to_be_visible()
    start_next(tournament_id)
    finish_round(tournament_id)

    press(page, "Add several…")
    page.get_by_label("Names, one to a line").fill(
        "Hatfield Open\n1. Smit, Yan\n2. Ann Le (late)\n3. Quiz Team"
    )
    press(page, "Enter them")
    preview = page.get_by_label("One player to a line")
    expect(preview).to_have_value("Yan Smit\nAnn Le\nQuiz Team")
    expect(page.get_by_label("Names, one to a line")).to_be_hidden()
    check_page(page, "desk-check-names")
    preview.fill("Yan Smit\nAnn Le\nQuiz Team\n")
    press(page, "Enter these players")

    press(page, "Quiz Team")
    page.get_by_text("A mistake?").click()
    check_page(page, "desk-mend-name")
    press(page, "Remove from this tournament")
    expect(page.locator("#field")).not_to_contain_text("Quiz Team")
    press(page, "Ann Le")
    page.get_by_text("A mistake?").click()
    page.get_by_label("Name", exact=True).fill("Ann Lee")
    press(page, "Rename")
    press(page, "Pair round 2")
    for name in ("Yan Smit", "Ann Lee"):
        expect(page.locator("#round table")).to_contain_text(name)
    assert not Player.objects.filter(name="Quiz Team").exists()


def test_a_question_shows_only_while_it_applies(visit, olga):
    page = visit("/admin/tournaments/tournament/add/", olga)
    page.get_by_text("More choices").click()
    for summary in ("Rules and clock", "House rules", "When rounds start and end"):
        page.get_by_text(summary, exact=True).click()
    page.get_by_text("Larger events").click()
    computers, duplicate = page.get_by_label("Computer players"), page.get_by_label("Boards in a match")
    rounds, times = page.get_by_label("Rounds", exact=True), page.locator("[name=round_times]")
    minutes, target = page.locator("[name=minutes]"), page.locator("[name=house_target]")
    for each in (computers, duplicate, times, minutes):
        expect(each).to_be_hidden()
    page.get_by_label("Online", exact=True).check()
    page.get_by_label("Each round starts").select_option("times")
    for each in (computers, duplicate, times, minutes, rounds, target):
        expect(each).to_be_visible()
    page.get_by_label("Format").select_option("knockout")
    page.get_by_label("Rubicon").check()
    for each in (duplicate, rounds, target):
        expect(each).to_be_hidden()
