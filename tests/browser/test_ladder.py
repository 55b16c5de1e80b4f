from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import Player
from piquet_site.demo.past import back_at
from tests.support.background import assert_log_is_sound, wait_until
from tests.support.ladders import LOST, WON, Ladder
from tests.support.pages import check_page
from tournaments.services import results

PAGE = "/tournaments/club-ladder/"


def play_three_weeks(ann, bill, cara):
    others = [
        Player.objects.create(name=name) for name in ("Dov Weiss", "Bartholomew Featherstonehaugh", "Émile")
    ]
    began = timezone.now() - timedelta(days=30)
    with back_at(began):
        ladder = Ladder([ann, *others[:2], bill, others[2], cara])
    weeks = [
        (2, "Bill", "Ann", WON),
        (8, "Émile", "Dov Weiss", WON),
        (15, "Cara", "Dov Weiss", LOST),
        (22, "Émile", "Ann", WON),
    ]
    for day, challenger, opponent, totals in weeks:
        with back_at(began + timedelta(days=day)):
            results.enter_result(ladder.id, *ladder.challenge(challenger, opponent).key, totals, by=None)
    return ladder


def expect_order(page, *names):
    expect(page.locator("table.rungs tbody th > :first-child")).to_contain_text(names)


def test_a_month_of_a_ladder_with_a_corrected_result_equals_its_rebuild(visit, olga, ann, bill, cara):
    ladder = play_three_weeks(ann, bill, cara)
    wall = visit(f"{PAGE}screen/")
    watcher, climber = visit(PAGE, ann), visit(PAGE, cara, phone=True)
    expect_order(watcher, "Bill", "Émile", "Ann", "Dov", "Bart", "Cara")
    check_page(climber, "ladder")

    climber.get_by_role("button", name="Challenge Ann, rung 3").click()
    check_page(climber, "ladder-challenge")
    expect(watcher.get_by_role("heading", name="Cara has challenged you")).to_be_visible()
    check_page(watcher, "ladder")
    expect(wall.get_by_text("Cara challenges Ann")).to_be_visible()
    check_page(wall, "ladder-screen")
    climber.get_by_role("button", name="Report the result").click()
    totals = climber.get_by_role("form", name="Final totals")
    totals.get_by_label("Cara").fill("104")
    totals.get_by_label("Ann").fill("61")
    totals.get_by_role("button").click()
    watcher.get_by_role("link", name="Report or confirm the result").click()
    watcher.get_by_role("button", name="That is right").click()
    watcher.goto(PAGE)
    expect_order(watcher, "Bill", "Émile", "Cara", "Ann", "Dov", "Bart")

    desk = visit("/admin/desk/club-ladder/", olga)
    dialog = desk.get_by_role("dialog")
    desk.locator("table.rungs").get_by_role("button", name="Bartholomew").click()
    check_page(desk, "ladder-desk-player")
    dialog.get_by_role("button", name="Make the challenge").click()
    expect(desk.get_by_role("button", name="Call off")).to_be_visible()
    check_page(desk, "ladder-desk")

    # The month's first result was typed the wrong way round.
    desk.get_by_role("listitem").filter(has_text="Bill beat Ann").get_by_role("button").click()
    form = dialog.locator("form").first
    form.get_by_label("Bill").fill("61")
    form.get_by_label("Ann").fill("104")
    form.get_by_label("Reason").fill("Typed the wrong way round")
    form.get_by_role("button", name="Correct the result").click()
    expect(dialog.get_by_text("Bill moves from rung 1 to rung 6.")).to_be_visible()
    dialog.get_by_role("button", name="Go ahead").click()

    expect_order(watcher, "Émile", "Cara", "Ann", "Dov", "Bart", "Bill")
    expect(watcher.get_by_role("heading", name="You are on rung 3")).to_be_visible()
    watcher.get_by_role("link", name="Results").click()
    expect(watcher.get_by_text("Bill lost to Ann")).to_be_visible()
    check_page(watcher, "ladder-results")
    wait_until(lambda: all(ladder.fixture(match).settled for match in list(ladder.t.matches)[:5]))
    assert_log_is_sound()
