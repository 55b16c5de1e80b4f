"""What tournaments do for a person's account: their download, erasure, and the merging of records."""

from collections.abc import Sequence
from typing import Any

from django.db.models import F, QuerySet

from tournaments.models import Entry, Tournament

from .entries import withdraw


def name_tournaments(player_id: str) -> list[str]:
    return [str(entry.tournament) for entry in _live_entries([player_id]).select_related("tournament__title")]


def collect_entries(player_ids: Sequence[str]) -> list[Any]:
    entries = Entry.objects.filter(player_id__in=player_ids).order_by("tournament__date")
    return list(
        entries.values("status", "rank", name=F("tournament__title__body"), date=F("tournament__date"))
    )


def withdraw_everywhere(player_ids: Sequence[str]) -> None:
    """Withdraw an erased person, so that nobody is paired with them or left waiting."""
    for entry in _live_entries(player_ids):
        withdraw(entry.tournament_id, entry.player_id, by=None, erased=True)


def _live_entries(player_ids: Sequence[str]) -> QuerySet[Entry]:
    live = [Tournament.Status.OPEN, Tournament.Status.RUNNING]
    entries = Entry.objects.filter(player_id__in=player_ids, tournament__status__in=live)
    return entries.exclude(status="withdrawn").order_by("tournament_id")
