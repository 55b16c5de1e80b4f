"""A receipt stays good after its result has changed, and the check says what changed it."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.domain import decisions as d
from games.domain.audit_file import seal, write_file
from games.domain.play import GAME
from games.eventlog import store
from games.services import exports, play, verifying
from games.services.exports import club_key
from tests.support.disputes import rule
from tests.support.games import new_game, play_on, sit_down, state_of


@pytest.fixture
def game_id(ann, bill):
    return play.resign(play_on(new_game(ann, bill), 3).id, bill.player_id).id


def receipt_of(game_id):
    return str(exports.latest_receipt(state_of(game_id)))


def test_a_receipt_shows_the_result_that_it_was_given_for(game_id, olga, client):
    receipt, old_file = receipt_of(game_id), client.get(f"/games/{game_id}/audit.json").content
    rule(game_id, olga, d.Award(1))

    page = client.post("/verify/", {"receipt": receipt}).text
    assert "checks out" not in page
    assert "given for this result: Ann wins: Bill resigned. A ruling has changed it since: Bill wins" in page
    page = client.post("/verify/", {"receipt": receipt, "file": SimpleUploadedFile("old", old_file)}).text
    assert "now has another result than this file: Bill wins" in page

    rule(game_id, olga, d.Reverse(1))
    assert "checks out" in client.post("/verify/", {"receipt": receipt}).text


def test_a_correction_at_the_desk_is_not_called_a_ruling(ann, bill, olga, client):
    game_id = new_game(ann, bill, paper=True, totals=(104, 61))
    receipt = receipt_of(game_id)
    play.enter_result(game_id, (61, 104), actor=olga.player_id, reason="Misread.")
    assert (
        "An organiser has corrected it since: Bill wins" in client.post("/verify/", {"receipt": receipt}).text
    )


def test_a_receipt_checks_while_the_game_is_reopened_and_the_new_play_stays_secret(game_id, olga, client):
    receipt = receipt_of(game_id)
    rule(game_id, olga, d.Reopen(0))
    sit_down(game_id)
    play_on(game_id, 1)  # The new seed is random, and after the exchange a repique could end the game.

    assert "changed it since: The game is reopened" in client.post("/verify/", {"receipt": receipt}).text
    file = client.get(f"/games/{game_id}/audit.json").content
    types = [event["type"] for event in json.loads(file)["events"]]
    assert types[-4:] == ["game.seed_revealed", "game.ruled", "game.reopened", "game.seed_committed"]
    findings = verifying.check_export(file, verifying.parse_receipts(receipt))
    assert "Ann wins: Bill resigned. A ruling" in verifying.describe_findings(findings)[0]
    assert client.get(f"/games/{game_id}/replay/").status_code == 403


def test_a_file_that_runs_on_into_unrevealed_cards_proves_nothing(game_id, olga):
    rule(game_id, olga, d.Reopen(0))
    sit_down(game_id)
    file = seal(store.read_rows(GAME.stream(game_id)), ("Ann", "Bill"), club_key())
    with pytest.raises(verifying.Unproven, match="not over"):
        verifying.check_export(write_file(file).encode())
