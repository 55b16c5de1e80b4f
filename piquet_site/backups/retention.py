"""A folder's daily backups: which is the latest, and which may go."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from django.utils import timezone

KEPT = 14
STAMP = "%Y-%m-%d-%H%M%S"
DAMAGED = "-damaged"


class Daily(NamedTuple):
    made_at: datetime
    path: Path
    is_damaged: bool


def latest(folder: Path) -> Daily | None:
    """Find the newest daily backup, ignoring any that a wrong clock dated in the future."""
    now = timezone.now()
    return max((daily for daily in _find(folder) if daily.made_at <= now), default=None)


def prune(folder: Path) -> None:
    """Delete old backups. Sound and damaged ones are counted apart, so that damage never pushes out a sound one."""
    now = timezone.now()
    # Those dated in the future go first, or they would outstay all that are made until then.
    dailies = sorted(_find(folder), key=lambda daily: (daily.made_at <= now, daily.made_at))
    for is_damaged in (False, True):
        for old in [daily for daily in dailies if daily.is_damaged == is_damaged][:-KEPT]:
            old.path.unlink()


def _find(folder: Path) -> Iterator[Daily]:
    for path in folder.glob("daily-*.zip"):
        with suppress(ValueError):  # Somebody's own file, such as a renamed copy.
            made_at = datetime.strptime(path.stem.removesuffix(DAMAGED), f"daily-{STAMP}").replace(tzinfo=UTC)
            yield Daily(made_at, path, path.stem.endswith(DAMAGED))
