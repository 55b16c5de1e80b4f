"""Backups, and ways to spoil them."""

import io
import json
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection

from games.eventlog import guard
from games.models import StoredEvent

only_laptop = pytest.mark.skipif(
    connection.vendor != "sqlite", reason="This is about a laptop's SQLite file."
)


def run(*arguments):
    """Gives what the command printed."""
    out = io.StringIO()
    call_command(*map(str, arguments), stdout=out)
    return out.getvalue()


def everything():
    return {model: list(model._base_manager.order_by("pk").values()) for model in apps.get_models()}


def altered(backup, *, sql="", manifest=None, content=None):
    with zipfile.ZipFile(backup) as archive:
        database = archive.extract("piquet.sqlite3", backup.parent)
    with closing(sqlite3.connect(database)) as opened:
        opened.executescript(sql)
    if content is not None:
        Path(database).write_bytes(content)
    with zipfile.ZipFile(backup, "w") as archive:
        archive.write(database, "piquet.sqlite3")
        archive.writestr("manifest.json", json.dumps(manifest or {"format": 1}))


def spoil_an_event(game_id):
    guard.remove()
    StoredEvent.objects.filter(stream=f"game:{game_id}", sequence=2).update(actor="x")
    guard.install()


def leftovers_in(*folders):
    """Working files, at any depth."""
    patterns = (".backup-*", ".restore-*", "download.zip", "tmp*")
    return [path for folder in folders for pattern in patterns for path in folder.rglob(pattern)]
