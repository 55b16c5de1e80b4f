"""What this computer knows about its backups.

It is a file in the home, not a row: it must be writable when the database is not, and a restored club must not
inherit another computer's folder or warnings.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

import msgspec
from django.conf import settings
from filelock import FileLock

from .scratch import whole_file


class SecondFolder(msgspec.Struct):
    path: str
    named_by: str  #: A player's id.
    written_at: datetime | None = None
    #: Why the latest backup is not in it: it was not there, or the system's word for an error.
    missing: bool = False
    error: str = ""


class Status(msgspec.Struct):
    #: What the last backup found wrong, by stream.
    damage: dict[str, str] = {}
    #: Why the daily backup could not be made.
    failure: str = ""
    #: The id of the last stored event that the latest daily backup holds. None after a restore.
    saved_through: int | None = None
    second_folder: SecondFolder | None = None


def read_status() -> Status:
    try:
        return msgspec.json.decode(_path().read_bytes(), type=Status)
    except (OSError, msgspec.DecodeError):
        return Status()


@contextmanager
def changing_status() -> Iterator[Status]:
    with FileLock(_path().with_suffix(".lock")):
        status = read_status()
        before = msgspec.json.encode(status)
        yield status
        if (after := msgspec.json.encode(status)) != before:
            with whole_file(_path()) as file:
                file.write(after)


def _path() -> Path:
    return Path(settings.PIQUET_HOME) / "backup-status.json"
