"""Making a backup, and checking it as `restore` will."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from django.conf import settings
from django.db import DatabaseError, OperationalError, connection

from games.eventlog import maintenance
from games.eventlog.chain import Fault
from games.models import StoredEvent
from piquet_site.core.errors import Refusal

from . import archive, databases
from .scratch import OLD_DOWNLOAD, scratch_folder, whole_file
from .status import changing_status, read_status


@dataclass(frozen=True)
class Snapshot:
    database: Path
    faults: list[Fault]

    def pack(self, file: IO[bytes]) -> None:
        archive.pack(self.database, file, [fault.stream for fault in self.faults])

    def save(self, path: Path) -> None:
        with refusing_disk_errors(path), whole_file(path) as file:
            self.pack(file)


@contextmanager
def take_snapshot(*, check: bool = True, since: int = 0) -> Iterator[Snapshot]:
    """The club at one instant. Without `check`, it may be of a database that is yet to be migrated.

    With `since`, the id of a stored event, only the streams that have grown since or were damaged are checked.
    """
    with refusing_disk_errors(settings.PIQUET_HOME), scratch_folder("backup") as folder:
        database = folder / archive.DATABASE
        try:
            databases.snapshot(database)
            faults = _find_faults(database, since) if check else []
        except (sqlite3.OperationalError, OperationalError):
            raise
        except (sqlite3.DatabaseError, DatabaseError) as error:
            raise maintenance.DamagedFile(str(error).splitlines()[0]) from error
        yield Snapshot(database, faults)


def _find_faults(database: Path, since: int) -> list[Fault]:
    with databases.use_as_default_database(database):
        maintenance.require_sound_file()
        grown = StoredEvent.objects.filter(id__gt=since).values_list("stream", flat=True)
        streams = sorted({*grown, *read_status().damage}) if since else maintenance.all_streams()
        faults = maintenance.verify_streams(streams).faults
    with changing_status() as status:
        status.damage = {fault.stream: str(fault) for fault in faults}
    return faults


@contextmanager
def refusing_disk_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.OperationalError) as error:
        raise Refusal("cannot-write", f"Cannot write {path}: {getattr(error, 'strerror', error)}.") from error


def require_safe_target(path: Path) -> None:
    """Refuse the database, its journal, the keys and whatever else of ours a backup would replace."""
    if not path.parent.is_dir():
        raise Refusal("cannot-write", f"Cannot write {path}: there is no such folder.")
    is_ours = path.parent.samefile(settings.PIQUET_HOME) and (
        path.suffix != ".zip" or path.name == OLD_DOWNLOAD
    )
    if connection.vendor == "sqlite":  # DATABASE_URL can put it outside the home.
        is_ours |= any(path == file.resolve() for file in databases.live_files())
    if is_ours:
        raise Refusal("own-file", f"{path} is among Piquet's own files. Put the backup in another folder.")
