"""Copies of the daily backup on another disk, such as a memory stick or a synced folder."""

import os
import shutil
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts.models import User
from piquet_site.core.errors import Forbidden, Refusal

from . import retention
from .scratch import remove_leftovers, whole_file
from .status import SecondFolder, changing_status, read_status


def copies_in(path: str | Path) -> Path:
    """The club's own folder inside the one that was named, so that two clubs can share a disk."""
    return (
        Path(path) / f"piquet-backups-{salted_hmac('second-folder', '', algorithm='sha256').hexdigest()[:6]}"
    )


def name_folder(typed: str, *, by: User) -> None:
    """With nothing typed, stop copying. The copies already made stay."""
    if not by.is_owner:
        raise Forbidden("owners-only", _("Only an owner may say where backups are kept."))
    if not settings.PIQUET_DAILY_BACKUPS:
        raise Forbidden("no-daily-backups", _("This club makes no daily backups to copy."))
    path = str(_prepare(typed)) if typed else ""
    with changing_status() as status:
        if not (status.second_folder and status.second_folder.path == path):
            status.second_folder = SecondFolder(path, by.player_id) if path else None


def _prepare(typed: str) -> Path:
    # Windows' "Copy as path" adds quotes. Path's own expanduser raises an error for an unknown user.
    path = Path(os.path.expanduser(typed.strip("\"'")))  # noqa: PTH111
    if not path.is_absolute():
        raise Refusal("bad-folder", _("Give the folder’s whole path, as in the examples."))
    try:
        if not path.is_dir():
            raise Refusal(
                "bad-folder", _("There is no such folder. If it is on a memory stick, plug that in.")
            )
        if path.resolve().is_relative_to(settings.PIQUET_HOME):
            raise Refusal("bad-folder", _("This folder is inside Piquet’s own. Choose one on another disk."))
        copies_in(path).mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        message = _("Piquet cannot write in this folder: %(error)s.") % {"error": error.strerror}
        raise Refusal("bad-folder", message) from error
    return path


def copy(backup: Path) -> None:
    """See that the second folder, if one is named, holds this backup; or note why it cannot."""
    if not (named := read_status().second_folder):
        return
    # Never made here: an unplugged stick can leave an empty folder of its name on this computer's own disk.
    copies = copies_in(named.path)
    named.missing, named.error = False, ""
    try:
        if not (copies / backup.name).exists():
            remove_leftovers(copies)
            with backup.open("rb") as source, whole_file(copies / backup.name) as target:
                shutil.copyfileobj(source, target)
            named.written_at = timezone.now()
            retention.prune(copies)
        elif named.written_at is None:  # It was named before, and is named again.
            named.written_at = datetime.fromtimestamp((copies / backup.name).stat().st_mtime, UTC)
    except FileNotFoundError:
        named.missing = True
    except OSError as error:
        named.error = error.strerror or str(error)
    with changing_status() as status:
        if status.second_folder and status.second_folder.path == named.path:
            status.second_folder = named
