"""The backups that Piquet makes by itself, in the `backups` folder of its home."""

from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection
from django.utils import timezone

from .archive import write_backup

DAILY_KEPT = 14
_STAMP = "%Y-%m-%d-%H%M%S"


def folder() -> Path:
    return Path(settings.PIQUET_HOME) / "backups"


def back_up(occasion: str) -> Path:
    folder().mkdir(mode=0o700, exist_ok=True)
    path = folder() / f"{occasion}-{timezone.now():{_STAMP}}.zip"
    write_backup(path)
    return path


def last_daily_at() -> datetime | None:
    dailies = _dailies()
    return datetime.strptime(dailies[-1].stem, f"daily-{_STAMP}").replace(tzinfo=UTC) if dailies else None


def back_up_daily() -> None:
    last = last_daily_at()
    if settings.PIQUET_DAILY_BACKUPS and (last is None or timezone.now() - last >= timedelta(days=1)):
        back_up("daily")
        for old in _dailies()[:-DAILY_KEPT]:
            old.unlink()


def back_up_before_upgrade(**signal_arguments: Any) -> None:
    # PostgreSQL's copy goes through this release's models, which do not fit a database that is behind.
    if connection.vendor == "sqlite" and not settings.PIQUET_DEMO:
        back_up("before-upgrade")


def _dailies() -> list[Path]:
    return sorted(folder().glob("daily-????-??-??-??????.zip"))
