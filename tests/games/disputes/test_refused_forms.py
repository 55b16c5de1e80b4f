"""A refused form keeps what was typed and marks the field at fault. The API refuses the same input."""

import pytest

from games.services import disputes
from games.services.play import resign
from tests.support.games import new_game, state_of


@pytest.fixture
def game_id(ann, bill):
    game_id = new_game(ann, bill)
    disputes.raise_dispute(game_id, ann.player_id, "It stuck.")
    return game_id


def test_a_note_to_a_dispute_that_has_just_closed_is_kept(game_id, ann, bill, browser_of):
    disputes.withdraw_dispute(game_id, ann.player_id, 1)
    page = browser_of(bill).post(f"/games/{game_id}/disputes/1/note/", {"text": "A long answer."})
    assert all(text in page.text for text in ("no longer open", "A long answer.</textarea>"))


def test_a_second_flag_keeps_its_reason(game_id, ann, browser_of):
    page = browser_of(ann).post(f"/games/{game_id}/disputes/new/", {"reason": "And another thing."})
    assert all(text in page.text for text in ("still open", "And another thing.</textarea>"))


def test_a_line_break_counts_as_one_character(game_id, bill, browser_of):
    browser_of(bill).post(f"/games/{game_id}/disputes/1/note/", {"text": "x\r\n" * 1000})
    assert len(state_of(game_id).disputes.case(1).notes) == 1


def test_a_ruling_names_its_missing_field_on_the_page_and_in_the_api(game_id, olga, browser_of, api_of):
    form = {"points": "5", "reason": "A revoke.", "step": "preview"}
    page = browser_of(olga).post(f"/games/{game_id}/rule/?dispute=1&kind=adjust", form)
    answer = api_of(olga).post(
        f"/api/v1/games/{game_id}/rulings/",
        {"decision": {"kind": "adjust", "points": 5}, "reason": "A revoke."},
    )

    assert all(text in page.text for text in ('id="id_seat_error"', 'value="5"', "A revoke.</textarea>"))
    assert list(answer.json()["error"]["fields"]["decision"]) == ["seat"]


def test_a_stale_ruling_goes_through_once_the_new_state_has_been_shown(game_id, ann, olga, browser_of):
    client, url = browser_of(olga), f"/games/{game_id}/rule/?dispute=1&kind=annul"
    form = {"reason": "So.", "step": "rule", "seen": client.get(url).context["seen"]}
    resign(game_id, ann.player_id)

    assert client.post(url, form | {"step": "change"}).context["seen"] == form["seen"]
    client.post(url, form | {"seen": client.post(url, form).context["seen"]})
    assert len(state_of(game_id).disputes.rulings) == 1


def test_unreadable_totals_come_back_with_the_wrong_one_marked(ann, bill, browser_of):
    game_id = new_game(ann, bill, paper=True)
    page = browser_of(ann).post(f"/games/{game_id}/report/", {"first": "104", "second": "-6"})
    assert all(text in page.text for text in ('value="104"', 'value="-6"', 'id="id_second_error"'))
    assert "id_first_error" not in page.text


def test_a_key_makes_a_note_safe_to_repeat_but_opens_nothing_to_a_replaced_director(
    game_id, cara, olga, api_of
):
    disputes.name_director(game_id, olga, 1, cara.player_id)
    api, url, note = api_of(cara), f"/api/v1/games/{game_id}/disputes/1/notes/", {"text": "Hm.", "key": "k1"}

    assert api.post(url, note).json() == api.post(url, note).json()
    disputes.name_director(game_id, olga, 1, olga.player_id)
    assert api.post(url, note).status_code == 403
