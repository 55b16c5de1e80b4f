"""The backups that Piquet makes by itself, in the `backups` folder of its home."""

import logging
from contextlib import nullcontext, suppress
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection
from django.utils import timezone
from django.utils.translation import gettext as _
from filelock import FileLock, Timeout

from games.models import StoredEvent
from piquet_site.core.errors import Refusal
from tournaments.domain.events import Finished

from . import archive, databases, retention, second_folder
from .making import refusing_disk_errors, take_snapshot
from .scratch import OLD_DOWNLOAD, remove_leftovers
from .status import changing_status, read_status

logger = logging.getLogger(__name__)

INTERVAL = timedelta(days=1)
QUIET = timedelta(minutes=2)
#: How long a server that is stopping waits for a backup that is under way.
_PATIENCE_SECONDS = 120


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


def back_up_daily(*, stopping: bool = False) -> None:
    """Make the day's backup or bring it up to date, if either is due, and see that the second folder has it."""
    remove_leftovers()
    _remove_old_download()
    if not settings.PIQUET_DAILY_BACKUPS:
        return
    # One at a time, so that a folder which hangs cannot take every worker. A sweep can leave it to the next.
    lock = FileLock(settings.PIQUET_HOME / "daily.lock", timeout=_PATIENCE_SECONDS if stopping else 0)
    with nullcontext() if stopping else suppress(Timeout), lock:
        since = _find_update_start()
        if since is None or stopping or _needs_update(since):
            failure = _make_daily(since)
            with changing_status() as status:
                status.failure = failure
        for each in retention.list_latest(folder()):
            second_folder.copy(each.path)


def back_up_on_stop() -> str:
    """Save all that has happened since the last backup. Returns what to tell the user if that failed."""
    try:
        back_up_daily(stopping=True)
    except Timeout:
        return _("No last backup was made, because an earlier one has not finished.")
    status = read_status()
    if status.failure:
        return _("The daily backup could not be made. %(reason)s") % {"reason": status.failure}
    if (second := status.second_folder) and (second.missing or second.error):
        return _("Backups are not reaching the second folder, %(path)s.") % {"path": second.path}
    return ""


def _find_update_start() -> int | None:
    """Give the last event that the day's backup holds, or None if a new day's is due."""
    latest, saved = retention.list_latest(folder()), read_status().saved_through
    if not latest or timezone.now() - latest[0].made_at >= INTERVAL:
        return None
    # An update replaces the one before, which must not happen if that holds a log that has since been lost.
    return None if saved and not StoredEvent.objects.filter(id=saved).exists() else saved


def _needs_update(since: int) -> bool:
    """Whether the log has grown since the last backup, and has since gone quiet or seen a tournament finish."""
    unsaved = StoredEvent.objects.filter(id__gt=since)
    if (last := unsaved.order_by("id").last()) is None:
        return False
    return abs(timezone.now() - last.at) >= QUIET or unsaved.filter(type=Finished.type).exists()


def _remove_old_download() -> None:
    """Delete release 1's leftover download. It may be the only backup, so this waits until the club is running."""
    path = settings.PIQUET_HOME / OLD_DOWNLOAD
    if archive.was_sound(path) and not archive.has_other_keys(path) and databases.has_data():
        with suppress(OSError):
            path.unlink()


def _make_daily(since: int | None) -> str:
    """Make a new day's backup, or an update for what came after the event `since`. Returns the reason if it fails."""
    try:
        # Replaying the whole log would slow any game that is running, so an update checks only what is new.
        with take_snapshot(since=since or 0) as snapshot:
            with databases.use_as_default_database(snapshot.database):
                if not databases.has_data():  # An empty one must not push out those of a club that was lost.
                    return ""
                last_event = StoredEvent.objects.order_by("id").values_list("id", flat=True).last()
            update = "" if since is None else retention.UPDATE
            damaged = retention.DAMAGED if snapshot.faults else ""
            snapshot.save(new_path("daily", f"{update}{damaged}.zip"))
        with changing_status() as status:
            status.saved_through = last_event or 0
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
