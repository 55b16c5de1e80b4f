import io
import sqlite3
import zipfile
from contextlib import closing

import pytest

from accounts.signin.models import note_handover
from games.services import play
from piquet_site.backups import databases
from piquet_site.models import BackupDownload
from tests.support.backups import leftovers_in
from tests.support.games import new_game
from tests.support.leagues import new_league, open_next
from tests.support.tournaments import new_duplicate, new_players, tournament_of


def test_an_owners_download_is_logged(olga, browser_of):
    response = browser_of(olga).post("/admin/backups/")

    assert "keys/secret.key" in zipfile.ZipFile(io.BytesIO(b"".join(response.streaming_content))).namelist()
    assert BackupDownload.objects.get().player == olga.player


@pytest.mark.parametrize(
    ("prepare", "message"),
    [
        (lambda olga, ann: new_game(ann, olga), "your game Ann – Olga"),
        (lambda olga, ann: new_game(ann, olga, ready=False), "your game Ann – Olga"),
        (lambda olga, ann: type(olga).objects.filter(id=olga.id).update(role="organiser"), "Only an owner"),
    ],
)
def test_nobody_with_cards_at_stake_may_download(olga, ann, browser_of, prepare, message):
    prepare(olga, ann)

    response = browser_of(olga).post("/admin/backups/", headers={"Referer": ""})

    assert (response.status_code, BackupDownload.objects.count()) == (403, 0)
    assert message in response.text


def test_a_download_leaves_nothing_behind_and_holds_no_sign_in(olga, ann, browser_of, home, tmp_path):
    sign_in = browser_of(ann).session.session_key

    response = browser_of(olga).post("/admin/backups/")

    assert leftovers_in(home) == []
    archive = zipfile.ZipFile(io.BytesIO(b"".join(response.streaming_content)))
    assert sign_in.encode() not in archive.read("piquet.sqlite3")
    with closing(sqlite3.connect(archive.extract("piquet.sqlite3", tmp_path))) as database:
        assert database.execute("SELECT count(*) FROM accounts_user").fetchone() == (2,)


def test_an_owner_in_a_league_is_refused_only_during_her_game(olga, ann, bill, cara, browser_of):
    open_next(new_league([olga, ann, bill, cara]))
    browser = browser_of(olga)
    assert browser.post("/admin/backups/").streaming

    game = new_game(olga, ann)
    page = browser.get("/admin/backups/").text
    assert "your game Olga – Ann" in page
    assert f"/{game}/" in page

    play.resign(game, olga.player_id)
    assert browser.post("/admin/backups/").streaming


def test_a_game_that_is_made_while_she_waits_is_not_handed_over(olga, ann, browser_of, monkeypatch):
    snapshot = databases.snapshot
    monkeypatch.setattr(databases, "snapshot", lambda path: (new_game(olga, ann), snapshot(path)))

    response = browser_of(olga).post("/admin/backups/", headers={"Referer": ""})

    assert (response.status_code, BackupDownload.objects.count()) == (403, 0)


def test_the_boards_of_her_duplicate_round_are_live_until_every_table_has_finished(olga, browser_of):
    t = tournament_of(new_duplicate([olga, *new_players(5)]))
    (match,) = (match for match in t.matches if olga.player_id in match.players)
    play.call_off(match.games[0].id, actor="")

    assert "the boards of Winter Cup" in browser_of(olga).get("/admin/backups/").text


@pytest.mark.parametrize("steps_down", [False, True])
def test_a_login_that_a_playing_owner_could_have_taken_gets_no_backup(
    olga, ann, bill, cara, browser_of, steps_down
):
    logins = type(olga).objects
    new_game(ann, bill)
    hers = new_game(olga, ann)
    logins.filter(id=cara.id).update(role="owner")
    note_handover(cara.player_id)
    if steps_down:
        logins.filter(id=olga.id).update(role="player")
        note_handover(olga.player_id)

    refused = browser_of(cara).post("/admin/backups/", headers={"Referer": ""})
    assert (refused.status_code, "since Olga – Ann began" in refused.text) == (403, True)

    play.resign(hers, olga.player_id)
    assert browser_of(cara).post("/admin/backups/").streaming
