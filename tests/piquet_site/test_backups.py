import io
import json
import sqlite3
import zipfile
from contextlib import closing
from datetime import timedelta

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import IntegrityError, connection, transaction

from games.models import StoredEvent
from piquet_site.backups import automatic
from piquet_site.models import BackupDownload
from piquet_site.server.laptop import sole_use_of_home
from tests.support.background import assert_log_is_sound
from tests.support.games import new_game, play_on
from tests.support.tournaments import new_tournament, play_rounds

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def home(settings, tmp_path):
    settings.PIQUET_HOME = tmp_path / "home"
    settings.PIQUET_HOME.mkdir()
    (settings.PIQUET_HOME / "secret.key").write_text("the old key")
    return settings.PIQUET_HOME


@pytest.fixture
def running_game(ann, bill):
    play_rounds(new_tournament(4, rounds=1))
    return play_on(new_game(ann, bill), 5).id


@pytest.fixture
def backup(running_game, tmp_path):
    run("backup", tmp_path / "club.zip")
    return tmp_path / "club.zip"


def run(*arguments):
    call_command(*map(str, arguments), stdout=io.StringIO())


def everything():
    return {model: list(model._base_manager.order_by("pk").values()) for model in apps.get_models()}


def altered(backup, *, sql="", manifest=None):
    with zipfile.ZipFile(backup) as archive:
        database = archive.extract("piquet.sqlite3", backup.parent)
    with closing(sqlite3.connect(database)) as opened:
        opened.executescript(sql)
    with zipfile.ZipFile(backup, "w") as archive:
        archive.write(database, "piquet.sqlite3")
        archive.writestr("manifest.json", json.dumps(manifest or {"format": 1}))


def test_a_restored_club_has_every_row_and_key_and_its_games_go_on(running_game, backup, home):
    before = everything()
    play_on(running_game)
    (home / "secret.key").write_text("a new key")

    run("restore", backup, "--overwrite")

    assert everything() == before
    assert (home / "secret.key").read_text() == "the old key"
    assert len(list(automatic.folder().glob("before-restore-*.zip"))) == 1
    assert play_on(running_game).outcome.ending == "played"
    assert_log_is_sound()


def test_nothing_is_overwritten_unasked_or_under_a_running_server(backup):
    with pytest.raises(CommandError, match="add --overwrite"):
        run("restore", backup)
    with pytest.raises(CommandError, match="add --overwrite"):
        run("backup", backup)
    with sole_use_of_home(), pytest.raises(CommandError, match="already running"):
        run("restore", backup, "--overwrite")


TAMPER = "DROP TRIGGER event_log_no_update; UPDATE event_log SET actor = 'x' WHERE sequence = 2"
FUTURE = "INSERT INTO django_migrations (app, name, applied) VALUES ('games', '9999_later', '2099-01-01')"


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda path: altered(path, sql=TAMPER), "event 2: it does not match its hash"),
        (lambda path: altered(path, sql=FUTURE), "later release"),
        (lambda path: altered(path, manifest={"format": 2}), "later release"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "not a Piquet backup, or is damaged"),
        (lambda path: path.unlink(), "No such file"),
    ],
)
def test_a_bad_backup_is_refused_and_changes_nothing(running_game, backup, damage, message):
    play_on(running_game, 1)
    before = everything()
    damage(backup)

    with pytest.raises(CommandError, match=message):
        run("restore", backup, "--overwrite")

    assert everything() == before
    with pytest.raises(IntegrityError), transaction.atomic():
        StoredEvent.objects.update(actor="")


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Only a laptop backs itself up.")
def test_the_laptop_keeps_a_backup_a_day_for_a_fortnight(settings, time_machine):
    settings.PIQUET_DAILY_BACKUPS = True
    time_machine.move_to("2026-03-01 19:00 +0000", tick=False)
    for _ in range(32):
        automatic.back_up_daily()
        time_machine.shift(timedelta(hours=12))

    days = sorted(path.name[6:16] for path in automatic.folder().iterdir())
    assert days == [f"2026-03-{day:02}" for day in range(3, 17)]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Only a laptop backs itself up.")
def test_an_upgrade_is_backed_up_first_and_that_older_backup_restores(running_game):
    call_command("migrate", "sessions", "zero", verbosity=0)

    run("verify")

    (older,) = automatic.folder().glob("before-upgrade-*.zip")
    run("restore", older, "--overwrite")
    assert play_on(running_game).outcome.ending == "played"


def test_an_owners_download_is_logged(olga, browser_of):
    response = browser_of(olga).post("/admin/backups/")

    assert "keys/secret.key" in zipfile.ZipFile(io.BytesIO(b"".join(response.streaming_content))).namelist()
    assert BackupDownload.objects.get().player == olga.player


@pytest.mark.parametrize(
    ("prepare", "message"),
    [
        (lambda olga, ann: new_game(ann, olga), "online games"),
        (lambda olga, ann: new_tournament([olga, ann], venue="mixed"), "online tournaments"),
        (lambda olga, ann: type(olga).objects.filter(id=olga.id).update(role="organiser"), "Only an owner"),
    ],
)
def test_nobody_with_cards_at_stake_may_download(olga, ann, browser_of, prepare, message):
    prepare(olga, ann)

    response = browser_of(olga).post("/admin/backups/", headers={"Referer": ""})

    assert (response.status_code, BackupDownload.objects.count()) == (403, 0)
    assert message in response.text
