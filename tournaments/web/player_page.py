"""What tournaments add to a player's page and calendar."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import Any

from django.db.models import Count, Q
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.registries import CalendarEntry
from games.eventlog import store
from tournaments.domain.draw import count_rounds
from tournaments.domain.evolve import TOURNAMENT
from tournaments.domain.schedule import set_time_of
from tournaments.models import Entry, Tournament

_SHOWN = 8
# A finished tournament stays in the calendar for this long after it began.
_KEPT = timedelta(days=60)


def honours(request: HttpRequest, player_ids: Sequence[str]) -> dict[str, Any]:
    placed = Entry.objects.filter(player_id__in=player_ids, rank__isnull=False, tournament__parent="")
    counts = placed.aggregate(
        played=Count("id"), won=Count("id", filter=Q(rank=1)), podium=Count("id", filter=Q(rank__lte=3))
    )
    latest = placed.select_related("tournament__title").order_by("-tournament__date", "id")
    return {"counts": counts, "placings": latest[:_SHOWN]}


def calendar_entries(player_ids: Sequence[str]) -> Iterator[CalendarEntry]:
    """Yield each round that has a set time. Leagues add their own fixtures."""
    entered = Tournament.objects.filter(entries__player_id__in=player_ids, entries__status="in", parent="")
    current = Q(status__in=[Tournament.Status.OPEN, Tournament.Status.RUNNING])
    recent = Q(status=Tournament.Status.FINISHED, date__gte=timezone.now() - _KEPT)
    for tournament in entered.filter(current | recent).distinct():
        t, url = store.load(TOURNAMENT, tournament.id), tournament.get_absolute_url()
        if t.plan.imported:
            continue
        if t.plan.pace != "times":
            if t.plan.starts_at:
                yield CalendarEntry(f"{t.id}-1", str(tournament), t.plan.starts_at, t.plan.ends_at, url)
            continue
        byes = {number for player in player_ids if player in t.entries for number in t.entries[player].byes}
        for number in range(1, count_rounds(t) + 1):
            if (start := set_time_of(t, number)) and number not in byes:
                title = _("%(event)s, round %(round)s") % {"event": tournament, "round": number}
                end = start + timedelta(seconds=t.plan.round_length) if t.plan.round_length else None
                yield CalendarEntry(f"{t.id}-{number}", title, start, end, url)
