"""The backup file: a zip that holds `manifest.json`, the club as a SQLite database, and its keys."""

import json
import shutil
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from django.conf import settings
from django.utils import timezone

from piquet_site.core.errors import Refusal

from .scratch import scratch_folder

FORMAT = 1
DATABASE = "piquet.sqlite3"
_MANIFEST, _KEYS = "manifest.json", "keys/"
_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, RuntimeError)


def keys_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if path.suffix in (".key", ".pem"))


def pack(database: Path, file: IO[bytes], damaged: Sequence[str]) -> None:
    manifest = {"format": FORMAT, "made_at": timezone.now().isoformat(), "damaged": damaged}
    # A clock that has lost its battery gives files dates that a zip cannot hold.
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.writestr(zipfile.ZipInfo(_MANIFEST), json.dumps(manifest))
        archive.write(database, DATABASE)
        for key in keys_in(settings.PIQUET_HOME):
            archive.write(key, _KEYS + key.name)


def was_sound(path: Path) -> bool:
    """Whether this is a backup in which no damage was found when it was made."""
    try:
        with zipfile.ZipFile(path) as archive:
            return not dict(json.loads(archive.read(_MANIFEST))).get("damaged")
    except (OSError, *_UNREADABLE):
        return False


def has_other_keys(path: Path) -> bool:
    """Whether this is a backup that was made with another secret key than this home's."""
    try:
        with zipfile.ZipFile(path) as archive:
            ours: bytes = (settings.PIQUET_HOME / "secret.key").read_bytes()
            return archive.read(f"{_KEYS}secret.key") != ours
    except (OSError, *_UNREADABLE):
        return False


@contextmanager
def unpacked(path: Path) -> Iterator[Path]:
    """A folder that holds the backup's database and keys."""
    with scratch_folder("restore") as folder:
        try:
            with zipfile.ZipFile(path) as archive:
                if json.loads(archive.read(_MANIFEST))["format"] != FORMAT:
                    raise Refusal(
                        "newer-backup", "This backup was made by a later release of Piquet. Upgrade first."
                    )
                for name in [DATABASE, *(name for name in archive.namelist() if name.startswith(_KEYS))]:
                    if not name.endswith("/"):
                        with archive.open(name) as packed, (folder / Path(name).name).open("wb") as file:
                            shutil.copyfileobj(packed, file)
        except _UNREADABLE as error:
            raise Refusal("bad-backup", f"{path} is not a Piquet backup, or is damaged.") from error
        except OSError as error:
            raise Refusal("unreadable-file", f"{path}: {error.strerror}.") from error
        yield folder
