"""The backups that Piquet makes by itself, in the `backups` folder of its home."""

import logging
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection
from django.utils import timezone
from filelock import FileLock, Timeout

from piquet_site.core.errors import Refusal

from . import archive, databases, retention, second_folder
from .making import refusing_disk_errors, take_snapshot
from .scratch import OLD_DOWNLOAD, remove_leftovers
from .status import changing_status

logger = logging.getLogger(__name__)

INTERVAL = timedelta(days=1)


def folder() -> Path:
    return Path(settings.PIQUET_HOME) / "backups"


def new_path(occasion: str, ending: str = "") -> Path:
    with refusing_disk_errors(folder()):
        folder().mkdir(mode=0o700, exist_ok=True)
    return folder() / f"{occasion}-{timezone.now():{retention.STAMP}}{ending}"


def back_up(occasion: str) -> Path:
    """Save the club as it is, sound or not, before something changes it."""
    path = new_path(occasion, ".zip")
    with take_snapshot(check=False) as snapshot:
        snapshot.save(path)
    return path


def back_up_daily() -> None:
    """Make the day's backup if it is due, and copy it to the second folder if that lacks it."""
    remove_leftovers()
    _remove_old_download()
    if not settings.PIQUET_DAILY_BACKUPS:
        return
    # One at a time, so that a folder which hangs cannot take every worker.
    with suppress(Timeout), FileLock(settings.PIQUET_HOME / "daily.lock", blocking=False):
        last = retention.latest(folder())
        if last is None or timezone.now() - last.made_at >= INTERVAL:
            failure = _make_daily()
            with changing_status() as status:
                status.failure = failure
        if last := retention.latest(folder()):
            second_folder.copy(last.path)


def _remove_old_download() -> None:
    """Delete release 1's leftover download. It may be the only backup, so this waits until the club is running."""
    path = settings.PIQUET_HOME / OLD_DOWNLOAD
    if archive.was_sound(path) and not archive.has_other_keys(path) and databases.has_data():
        with suppress(OSError):
            path.unlink()


def _make_daily() -> str:
    """Make the daily backup. Returns the reason if it fails."""
    try:
        with take_snapshot() as snapshot:
            with databases.use_as_default_database(snapshot.database):
                if not databases.has_data():  # An empty one must not push out those of a club that was lost.
                    return ""
            snapshot.save(new_path("daily", f"{retention.DAMAGED if snapshot.faults else ''}.zip"))
        with refusing_disk_errors(folder()):
            retention.prune(folder())
    except Refusal as refusal:
        logger.error("The daily backup failed. %s", refusal.message)
        return refusal.message
    return ""


def back_up_before_upgrade(**signal_arguments: Any) -> None:
    # PostgreSQL's copy goes through this release's models, which do not fit a database that is behind.
    if connection.vendor == "sqlite" and not settings.PIQUET_DEMO:
        back_up("before-upgrade")
