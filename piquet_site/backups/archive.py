"""The backup file: a zip that holds `manifest.json`, the club as a SQLite database, and its keys."""

import json
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, DatabaseError
from django.utils import timezone

from accounts.models import Player
from games.eventlog import maintenance
from games.eventlog.chain import Fault
from games.models import StoredEvent
from piquet_base.errors import Refusal
from piquet_base.transactions import writing

from . import databases

FORMAT = 1
_MANIFEST, _DATABASE, _KEYS = "manifest.json", "piquet.sqlite3", "keys/"
_KEY_SUFFIXES = (".key", ".pem")


def write_backup(path: Path) -> None:
    """The file appears whole or not at all, readable by its owner alone."""
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".backup-") as scratch:
            database, draft = Path(scratch, _DATABASE), Path(scratch, "draft.zip")
            databases.snapshot(database)
            draft.touch(0o600)
            with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
                archive.writestr(
                    _MANIFEST, json.dumps({"format": FORMAT, "made_at": timezone.now().isoformat()})
                )
                archive.write(database, _DATABASE)
                for key in sorted(settings.PIQUET_HOME.iterdir()):
                    if key.suffix in _KEY_SUFFIXES:
                        archive.write(key, _KEYS + key.name)
            draft.replace(path)
    except (OSError, sqlite3.OperationalError) as error:
        raise Refusal("cannot-write", f"Cannot write {path}: {getattr(error, 'strerror', error)}.") from error


def holds_data() -> bool:
    return Player.objects.exists() or StoredEvent.objects.exists()


def restore_backup(path: Path) -> int:
    """Replace the club with the backup's, if all of its log verifies. Returns the number of events."""
    with _unpacked(path) as folder:
        try:
            with databases.opened(folder / _DATABASE) as source, writing():
                databases.replace_rows(source=source, target=DEFAULT_DB_ALIAS)
                events = sum(maintenance.verify_stream(stream) for stream in maintenance.all_streams())
        except Fault as fault:
            raise Refusal("bad-backup", f"Nothing was restored: the backup fails at {fault}.") from fault
        except DatabaseError as error:
            raise Refusal("bad-backup", f"Nothing was restored: {str(error).splitlines()[0]}.") from error
        for key in folder.iterdir():
            if key.suffix in _KEY_SUFFIXES:
                key.chmod(0o600)
                key.replace(settings.PIQUET_HOME / key.name)
    return events


@contextmanager
def _unpacked(path: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(dir=settings.PIQUET_HOME, prefix=".restore-") as scratch:
        try:
            with zipfile.ZipFile(path) as archive:
                if json.loads(archive.read(_MANIFEST))["format"] != FORMAT:
                    raise Refusal(
                        "newer-backup", "This backup was made by a later release of Piquet. Upgrade first."
                    )
                for name in [_DATABASE, *(name for name in archive.namelist() if name.startswith(_KEYS))]:
                    if not name.endswith("/"):
                        with archive.open(name) as packed, Path(scratch, Path(name).name).open("wb") as file:
                            shutil.copyfileobj(packed, file)
        except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError) as error:
            raise Refusal("bad-backup", f"{path} is not a Piquet backup, or is damaged.") from error
        except OSError as error:
            raise Refusal("unreadable-file", f"{path}: {error.strerror}.") from error
        yield Path(scratch)
