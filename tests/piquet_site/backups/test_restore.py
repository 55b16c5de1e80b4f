import psycopg
import pytest
from django.core.management import CommandError, call_command
from django.db import IntegrityError, connection, transaction

from games.eventlog import guard
from games.models import StoredEvent
from piquet_site import health
from piquet_site.backups import automatic
from piquet_site.server.laptop import sole_use_of_home
from tests.support.background import assert_log_is_sound
from tests.support.backups import altered, everything, only_laptop, run, spoil_an_event
from tests.support.games import new_game, play_on
from tests.support.server import ROOT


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
LOSE_TAIL = (
    "DROP TRIGGER event_log_no_delete; DELETE FROM event_log WHERE id = (SELECT MAX(id) FROM event_log)"
)
EMPTY = "DROP TRIGGER event_log_no_delete; DELETE FROM event_log; DELETE FROM accounts_player"
GARBLE_SCHEMA = "PRAGMA writable_schema=ON; UPDATE sqlite_master SET sql = CAST(x'43524541544520ff' AS TEXT)"
FUTURE = "INSERT INTO django_migrations (app, name, applied) VALUES ('games', '9999_later', '2099-01-01')"


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda path: altered(path, sql=TAMPER), "event 2: it does not match its hash"),
        (lambda path: altered(path, sql=FUTURE), "later release"),
        (lambda path: altered(path, manifest={"format": 2}), "later release"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "not a Piquet backup, or is damaged"),
        (lambda path: altered(path, sql=EMPTY), "no club in this backup"),
        (lambda path: altered(path, content=b""), "no club in this backup"),
        (lambda path: altered(path, content=b"x" * 8192), "database is damaged"),
        (lambda path: altered(path, sql=GARBLE_SCHEMA), "database is damaged"),
        (lambda path: altered(path, sql="DROP TABLE games_seed"), "lacks the table games_seed"),
        (lambda path: altered(path, sql=LOSE_TAIL), "events were written"),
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


@only_laptop
def test_an_upgrade_is_backed_up_first_and_that_older_backup_restores(running_game):
    call_command("migrate", "sessions", "zero", verbosity=0)

    run("verify")

    (older,) = automatic.folder().glob("before-upgrade-*.zip")
    run("restore", older, "--overwrite")
    assert play_on(running_game).outcome.ending == "played"


def test_a_damaged_club_is_backed_up_beside_the_sound_backup_and_the_rest_of_it_restores(
    running_game, backup, ann, bill, olga, browser_of
):
    sound = backup.read_bytes()
    later = play_on(new_game(ann, bill), 3).id
    spoil_an_event(running_game)

    for _ in range(2):
        with pytest.raises(CommandError, match=f"was written, but .* game:{running_game}"):
            run("backup", backup, "--overwrite")
    assert backup.with_name("club-last-sound.zip").read_bytes() == sound
    assert f"game:{running_game}" in browser_of(olga).get("/admin/backups/").text

    with pytest.raises(CommandError, match="add --accept-damage"):
        run("restore", backup, "--overwrite")
    assert f"Damaged: game:{running_game}" in run("restore", backup, "--overwrite", "--accept-damage")

    assert play_on(later).outcome.ending == "played"
    assert f"game:{running_game}" in run("verify")
    assert "Backed up" in run("backup", backup, "--overwrite")


def test_a_backup_never_replaces_the_clubs_own_files(running_game, home, tmp_path):
    targets = [home / "secret.key", home / "piquet.sqlite3-wal"]
    if connection.vendor == "sqlite":
        (tmp_path / "link.zip").symlink_to(connection.settings_dict["NAME"])
        targets += [connection.settings_dict["NAME"], tmp_path / "link.zip"]

    for target in targets:
        with pytest.raises(CommandError, match="own files"):
            run("backup", target, "--overwrite")

    assert_log_is_sound()


@pytest.mark.skipif(connection.vendor != "postgresql", reason="A laptop's process holds a lock instead.")
def test_nothing_is_restored_under_another_process(running_game, backup):
    play_on(running_game, 1)
    before = everything()

    with psycopg.connect(**connection.get_connection_params()), pytest.raises(CommandError, match="in use"):
        run("restore", backup, "--overwrite")

    assert everything() == before


@pytest.mark.skipif(connection.vendor != "postgresql", reason="A laptop's mistyped home holds no club.")
def test_a_server_with_a_mistyped_home_writes_no_backup_without_its_keys(running_game, settings, tmp_path):
    health.note_pulse()
    run("backup", tmp_path / "monday.zip")
    settings.SECRET_KEY = "made just now"

    with pytest.raises(CommandError, match="Check PIQUET_HOME"):
        run("backup", tmp_path / "tuesday.zip")


def test_a_mistyped_home_replaces_no_other_clubs_backup(backup, home):
    good = backup.read_bytes()
    (home / "secret.key").write_text("made just now")

    with pytest.raises(CommandError, match="Check PIQUET_HOME"):
        run("backup", backup, "--overwrite")

    assert backup.read_bytes() == good


def test_a_loss_is_found_in_what_the_first_release_stored():
    run("restore", ROOT / "tests" / "releases" / "1" / "club.zip")
    guard.remove()
    StoredEvent.objects.filter(stream__startswith="league:").latest("id").delete()
    guard.install()

    with pytest.raises(CommandError, match=r"1 of \d+ streams failed"):
        run("verify")
