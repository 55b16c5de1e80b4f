import json
import re
from datetime import UTC, datetime
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from accounts.models import Club
from games import records
from games.domain import decisions as d
from games.eventlog import store
from games.services import exports, play
from tests.support.background import run_sweeps
from tests.support.disputes import first_round, rule
from tests.support.games import new_game, play_on, state_of
from tests.support.notices import told
from tests.support.server import run_piquet
from tournaments.domain.evolve import TOURNAMENT


def run(*arguments):
    call_command(*arguments, stdout=(out := StringIO()))
    return out.getvalue()


@pytest.fixture
def game_id(ann, bill):
    game_id = new_game(ann, bill, rated=True)
    play_on(game_id, 3)
    play.resign(game_id, bill.player_id)
    return game_id


def test_an_export_is_checked_against_a_mailed_receipt_with_no_database(game_id, olga, ann, tmp_path):
    run_sweeps()
    mail = told(ann, kind="receipt")[0]
    rule(game_id, olga, d.Award(1))
    file, receipt, home = tmp_path / "game.json", tmp_path / "mail.txt", tmp_path / "home"
    file.write_text(run("export_game", game_id), encoding="utf-16")
    receipt.write_text("".join(f"> {mail[at : at + 70]}\r\n" for at in range(0, len(mail), 70)))

    done = run_piquet(home, "verify", file, "--receipt", receipt)

    assert (done.returncode, done.stderr) == (0, "")
    assert "Bill wins, by a director's ruling." in done.stdout
    assert "is the one for which the receipt was given" in done.stdout
    assert not list(home.glob("*.sqlite3"))


def test_the_commands_name_what_is_wrong(game_id, ann, bill, tmp_path):
    file = json.loads(run("export_game", game_id))
    (good := tmp_path / "good.json").write_text(json.dumps(file))
    file["events"][5]["actor"] = "somebody"
    (bad := tmp_path / "bad.json").write_text(json.dumps(file))
    (huge := tmp_path / "huge.json").write_bytes(b" " * 2_000_001)
    play.resign(other := new_game(ann, bill), ann.player_id)
    receipt = str(exports.latest_receipt(state_of(other)))

    for arguments, problem in [
        (["verify", bad], f"game:{game_id}, event 6: it does not match its hash"),
        (["verify", huge], "over 2 MB"),
        (["verify", tmp_path / "absent"], "absent"),
        (["verify", __file__], "not a game's audit file"),
        (["verify", good, "--key", "00"], "another key"),
        (["verify", good, "--receipt", receipt], "another game"),
        (["verify", good, "--receipt", receipt[:-1]], "not a whole receipt"),
        (["verify", good, "--receipt", receipt.replace(other, game_id)], "receipt's signature"),
        (["export_game", "nothing"], "no game nothing"),
        (["export_game", new_game(ann, bill), "--record"], "not over"),
    ]:
        with pytest.raises(CommandError, match=problem):
            run(*arguments)
    assert records.score_record(run("export_game", game_id, "--record")).ending.kind == "resigned"


def test_a_record_is_dated_by_the_clubs_day(ann, bill, time_machine):
    Club.objects.update_or_create(id=1, defaults={"time_zone": "America/Los_Angeles"})
    time_machine.move_to(datetime(2027, 1, 6, 4, tzinfo=UTC))
    game = play.resign(new_game(ann, bill), bill.player_id)
    assert "Date: 2027-01-05" in exports.export_record(game)


def test_the_page_checks_a_file_or_the_clubs_own_copy(game_id, browser_of, api_of):
    client = browser_of(None)
    file, receipt = (client.get(f"/games/{game_id}/{name}").content for name in ("audit.json", "receipt.txt"))

    def check(data=None, **fields):
        return client.post(
            "/verify/", fields | ({"file": SimpleUploadedFile("g.json", data)} if data else {})
        ).text

    assert "It is signed with this club" in check(file)
    assert "for which the receipt was given" in check(receipt=receipt.decode())
    assert "does not match its hash" in check(file.replace(b"game.resigned", b"game.called_off"))
    assert "Choose a file" in check()
    assert "no record of the game" in check(receipt=receipt.decode().replace(game_id, "2" * len(game_id)))
    api = f"/api/v1/games/{game_id}"
    assert api_of(None).get(f"{api}/export/").json() == json.loads(file)
    assert api_of(None).get(f"{api}/receipts/").json() == {"receipts": receipt.decode().split()}


def test_the_tournaments_stream_holds_the_hash_on_the_receipt(olga, ann, bill):
    cup, (game_id,) = first_round(ann, bill, venue="paper")
    receipt = exports.latest_receipt(play.enter_result(game_id, (104, 61), actor=olga.player_id))
    run_sweeps()

    assert any(receipt.hash in link.payload for link in store.read_rows(TOURNAMENT.stream(cup)))


def test_a_player_checks_their_game_from_its_table_with_one_button(game_id, browser_of, ann):
    client = browser_of(ann)
    receipt = re.search(r'name="receipt" value="([^"]+)"', client.get(f"/games/{game_id}/").text)[1]

    assert "for which the receipt was given" in client.post("/verify/", {"receipt": receipt}).text


def test_the_receipt_is_on_the_games_page_and_not_in_the_list_of_notices(game_id, browser_of, ann):
    receipt = str(exports.latest_receipt(state_of(game_id)))
    browser = browser_of(ann)

    assert receipt not in browser.get("/notices/").text
    assert receipt in browser.get(f"/games/{game_id}/", follow=True).text
