"""Whole games at the table, as people play them."""

import pytest
from playwright.sync_api import expect

from games.play.terms import Terms, TimeControl
from tests.support.games import new_game, state_of
from tests.support.table import play_to_end


@pytest.mark.parametrize("rule_set", ["classic", "rubicon", "au-cent"])
def test_a_phone_and_a_desktop_play_a_game_through_a_lost_connection(visit, ann, bill, rule_set):
    game_id = new_game(ann, bill, Terms(rule_set, {"deals": 1}, TimeControl(600, 5)), ready=False)
    phone, desktop = visit(f"/games/{game_id}/", ann, phone=True), visit(f"/games/{game_id}/", bill)
    play_to_end(phone, desktop)
    assert state_of(game_id).outcome.ending == "played"
    expect(phone.locator(".verdict")).to_contain_text("wins")
