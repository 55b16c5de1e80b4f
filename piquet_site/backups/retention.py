"""A folder's daily backups: which is the latest, and which may go.

A day has its first backup, and perhaps an update that holds what came after. Each update replaces the one before.
"""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from django.utils import timezone

KEPT = 14
STAMP = "%Y-%m-%d-%H%M%S"
UPDATE, DAMAGED = "-update", "-damaged"


class Daily(NamedTuple):
    made_at: datetime
    is_update: bool
    is_damaged: bool
    path: Path


def list_latest(folder: Path) -> list[Daily]:
    """List the last day's backup and any update of it, ignoring those that a wrong clock dated in the future."""
    now, latest = timezone.now(), list[Daily]()
    for each in sorted(daily for daily in _find(folder) if daily.made_at <= now):
        latest = [*latest[:1], each] if each.is_update else [each]
    return latest


def prune(folder: Path) -> None:
    """Delete old backups. Sound and damaged ones are counted apart, so that damage never pushes out a sound one."""
    now = timezone.now()
    # Those dated in the future go first, or they would outstay all that are made until then.
    dailies = sorted(_find(folder), key=lambda daily: (daily.made_at <= now, daily))
    for is_damaged in (False, True):
        alike = [daily for daily in dailies if daily.is_damaged == is_damaged]
        days = [place for place, daily in enumerate(alike) if not daily.is_update]
        expired = alike[: days[-KEPT]] if len(days) > KEPT else []
        replaced = [one for one, later in pairwise(alike) if one.is_update and later.is_update]
        for old in {*expired, *replaced}:
            old.path.unlink()


def _find(folder: Path) -> Iterator[Daily]:
    for path in folder.glob("daily-*.zip"):
        stem = path.stem.removesuffix(DAMAGED)
        with suppress(ValueError):  # Somebody's own file, such as a renamed copy.
            made_at = datetime.strptime(stem.removesuffix(UPDATE), f"daily-{STAMP}").replace(tzinfo=UTC)
            yield Daily(made_at, stem.endswith(UPDATE), path.stem.endswith(DAMAGED), path)
