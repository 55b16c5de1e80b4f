"""The real commands, as processes, on a home whose files are broken, missing or left over."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from piquet_site.backups.scratch import remove_leftovers, scratch_folder
from tests.support.backups import leftovers_in, only_laptop
from tests.support.server import piquet_environment, run_piquet

pytestmark = only_laptop


def zero_page(database, table):
    with closing(sqlite3.connect(database)) as opened:
        found = opened.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table]).fetchone()
    with database.open("r+b") as file:
        file.seek(4096 * (found[0] - 1 if table else 0))
        file.write(bytes(4096))


@pytest.mark.parametrize("table", [None, "django_session"])
def test_a_broken_database_is_reported_set_aside_and_restored(backup, tmp_path, table):
    home = tmp_path / "laptop"
    home.mkdir()
    shutil.unpack_archive(backup, home)
    zero_page(home / "piquet.sqlite3", table)
    broken = (home / "piquet.sqlite3").read_bytes()

    verify = run_piquet(home, "verify")
    assert (verify.returncode, verify.stderr.count("\n")) == (1, 1)
    assert "The database file is damaged" in verify.stderr
    restore = run_piquet(home, "restore", backup, "--overwrite")
    assert restore.returncode == 0, restore.stderr

    (kept,) = home.glob("backups/damaged-database-*/piquet.sqlite3")
    assert kept.read_bytes()[100:] == broken[100:]  # Opening a file updates its header.
    assert "in 4 streams" in run_piquet(home, "verify").stdout


def test_a_mistyped_home_replaces_no_backup(backup, tmp_path):
    good = backup.read_bytes()

    refused = run_piquet(tmp_path / "mistyped", "backup", backup, "--overwrite")

    assert (refused.returncode, backup.read_bytes()) == (1, good)
    assert "There is no club in" in refused.stderr
    assert not (tmp_path / "mistyped" / "piquet.sqlite3").exists()


_DIE_WHILE_PACKING = """
import os, shutil
from piquet_site.cli import main
shutil.copyfileobj = lambda *arguments: os._exit(9)
main()
"""


def test_what_a_killed_backup_or_restore_left_is_removed_by_the_next_one(backup, tmp_path):
    home, elsewhere = tmp_path / "laptop", tmp_path / "elsewhere"
    elsewhere.mkdir()
    shutil.unpack_archive(backup, home)
    seen = []

    for arguments in (["restore", backup, "--overwrite"], ["backup", elsewhere / "club.zip"]):
        command = [sys.executable, "-c", _DIE_WHILE_PACKING, *arguments]
        assert subprocess.run(command, env=piquet_environment(home), check=False).returncode == 9
        seen.append({path.name.partition("-")[0] for path in leftovers_in(home)})
    assert (seen, len(leftovers_in(elsewhere))) == ([{".restore"}, {".backup"}], 1)
    (home / ".backup-a1b2c3_4").mkdir()  # An earlier release's.
    (home / ".backup-a1b2c3_4/draft.zip").touch()

    assert run_piquet(home, "backup", elsewhere / "club.zip").returncode == 0
    assert leftovers_in(home, elsewhere) == []


def test_no_command_removes_somebody_elses_files_or_the_backup_that_it_is_given(backup, tmp_path):
    home = tmp_path / "mistyped"
    theirs = [home / name for name in (".backup-2025/a.jpg", ".backup-pictures/a.jpg", ".restore-notes.txt")]
    for file in theirs:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch()
    download = shutil.copy(backup, home / "download.zip")

    assert run_piquet(home, "restore", download).returncode == 0
    assert all(file.exists() for file in [*theirs, download])


def test_a_backup_under_way_keeps_its_working_files(home):
    with scratch_folder("backup") as folder:
        remove_leftovers()
        assert folder.is_dir()

    assert leftovers_in(home) == []
