"""Sitting down to a game with a clock."""

from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from games.domain.terms import Terms, TimeControl
from tests.support.background import assert_log_is_sound, wait_until
from tests.support.games import new_game, play_on, state_of
from tests.support.notices import told


def test_a_game_begins_only_when_both_are_at_the_page(visit, ann, bill, time_machine):
    game_id = new_game(ann, bill, Terms(clock=TimeControl(600)), ready=False, rated=True)
    hers = visit(f"/games/{game_id}/", ann, phone=True)
    hers.get_by_role("button", name="I am ready").click()
    expect(hers.locator(".verdict")).to_contain_text("Keep this page open")
    hers.goto("/rules/")
    time_machine.move_to(timezone.now() + timedelta(minutes=5))

    his = visit(f"/games/{game_id}/", bill)
    his.get_by_role("button", name="I am ready").click()
    expect(his.locator(".verdict")).to_contain_text("Ann was here earlier")
    assert state_of(game_id).status == "waiting"
    time_machine.move_to(timezone.now() + timedelta(minutes=5))

    # She follows the notice. Both pages then answer for their players, who press nothing more.
    hers.goto("/notices/")
    hers.get_by_role("link", name="Bill is at the table").click()
    for page in (hers, his):
        expect(page.locator("#table")).to_have_attribute("data-status", "playing")

    play_on(game_id, until=lambda game: not game.seats_to_notify)
    wait_until(lambda: told(ann) + told(bill) == [])
    assert_log_is_sound()
