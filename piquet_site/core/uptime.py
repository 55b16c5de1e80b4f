"""When the site was down or asleep, or its clock jumped, so that nobody gains or loses time by it.

The web server keeps the record, since what matters to a player is whether a move could be sent. A jump forward
counts as an outage, and what was announced for the skipped time waits a while, in case the jump is a mistake. A jump
back makes the same times come round again, so it begins a new era, and whatever measures a length of time notes the
era in which it last counted.
"""

import sys
import time
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from django.db import connection
from django.db.models import Q
from django.utils import timezone

from .models import Uptime
from .transactions import writing

BEAT = timedelta(seconds=2)
#: A longer silence is an outage, and a longer step back is a jump.
TOLERANCE = timedelta(seconds=5)
#: How long a clock that has jumped forward must be left so before it is believed.
PROBATION = timedelta(minutes=30)
#: A time that passed more recently than this was reached, and not jumped over.
_JUST_NOW = timedelta(minutes=1)
# Every move with a clock reads this, and through the ORM it was a fifth of the move's cost.
_LATEST = """
    SELECT id, start, "end", counted_at, skipped, ahead, era, caught_up
    FROM piquet_base_uptime ORDER BY id DESC LIMIT 1"""


class Shift(NamedTuple):
    """How to move a deadline so that only time during which the site was up counts against it."""

    #: The era of the moved deadline.
    era: int
    #: Later by any outage, and earlier by however far the clock was set back.
    by: timedelta


def beat(booted_at: datetime | None = None) -> datetime:
    """Note that the site is up now.

    Gives the time at which the computer started, by its present clock. A jump moves that and sleep does not, so pass
    it to the next beat.
    """
    with writing(lock="uptime"):
        last, now = latest(), timezone.now()
        boot = now - time_since_boot()
        span = _extend_or_start_span(last, now)
        if last and not span.id:
            gap = now - last.end
            if booted_at and gap > TOLERANCE and boot - booted_at > TOLERANCE:
                span.skipped = min(boot - booted_at, gap)
            span.ahead = jump = min(gap, span.skipped)
            if now - jump - last.start < PROBATION:
                span.ahead += last.ahead
        span.save(update_fields=["end"] if span.id else None)
    return boot


def time_since_boot() -> timedelta:
    """Read a clock that nobody can set, and that runs on while the computer sleeps."""
    if sys.platform == "win32":
        seconds = time.monotonic()
    elif sys.platform == "linux":
        seconds = time.clock_gettime(time.CLOCK_BOOTTIME)
    else:
        seconds = time.clock_gettime(time.CLOCK_MONOTONIC)
    return timedelta(seconds=seconds)


def has_come(due: datetime, now: datetime) -> bool:
    """Whether to act on a time in a way that setting the clock back would not undo."""
    if now - due < _JUST_NOW or (last := latest()) is None:
        return due <= now
    # Until the next heartbeat, nobody knows whether a gap was sleep or a jump.
    return last.start <= due <= last.end or due <= last.end - doubted_jump(last)


def doubted_jump(span: Uptime) -> timedelta:
    """How far the clock has jumped forward without yet being believed."""
    return max(span.ahead, timedelta()) if span.end - span.start < PROBATION else timedelta()


def latest() -> Uptime | None:
    with connection.cursor() as cursor:
        cursor.execute(_LATEST)
        row = cursor.fetchone()
    if row is None:
        return None
    # SQLite gives times without their zone, and lengths of time as microseconds.
    start, end, counted_at = (at and at.replace(tzinfo=at.tzinfo or UTC) for at in row[1:4])
    skipped, ahead = (timedelta(microseconds=each) if isinstance(each, int) else each for each in row[4:6])
    return Uptime(
        id=row[0],
        start=start,
        end=end,
        counted_at=counted_at,
        skipped=skipped,
        ahead=ahead,
        era=row[6],
        caught_up=bool(row[7]),
    )


def confirmed_until() -> datetime:
    """The last moment at which the site is known to have been up. No later deadline may be held against a player."""
    now, last = timezone.now(), latest()
    return min(now, last.end) if last else now


def current_era() -> int:
    last = note_clock()
    return last.era if last else 0


def count_shift(era: int, since: datetime, now: datetime) -> Shift:
    """Work out how to move a deadline that was last counted at `since`, in `era`. Records any new jump."""
    return _find_shift(note_clock(), era, since, now)


def preview_shift(era: int, since: datetime, now: datetime) -> Shift:
    """`count_shift` for a reader: it writes nothing, and takes no query just after a count."""
    if timedelta() <= now - since <= TOLERANCE:
        return Shift(era, timedelta())
    return _find_shift(latest(), era, since, now)


def skipped_since(era: int, since: datetime) -> timedelta:
    """How far the clock has been set forward since then, as opposed to time that really passed."""
    spans = Uptime.objects.filter(Q(era__gt=era) | Q(era=era, start__gt=since))
    return sum(spans.values_list("skipped", flat=True), timedelta())


def lost_between(since: datetime, until: datetime) -> timedelta:
    """How much of this stretch of the calendar the site missed. Before its first start it counts as up."""
    if until - since <= TOLERANCE:
        return timedelta()
    before = Uptime.objects.filter(end__lt=since).order_by("-end").values("pk")[:1]
    spans = list(
        Uptime.objects.filter(Q(end__gte=since, start__lt=until) | Q(pk__in=before))
        .order_by("start")
        .values_list("start", "end")
    )
    lost, down = timedelta(), spans[0][1] if spans else until
    for up, end in [*spans[1:], (until, until)]:
        if up - down > TOLERANCE:
            lost += max(up - max(down, since), timedelta())
        down = max(down, end)
    return lost


def _was_set_back(last: Uptime, now: datetime) -> bool:
    return max(last.end, last.counted_at or last.end) - now > TOLERANCE


def _extend_or_start_span(last: Uptime | None, now: datetime) -> Uptime:
    """The span that holds `now`, unsaved: the last one made longer, or a new one."""
    if last is None:
        return Uptime(start=now, end=now)
    if _was_set_back(last, now):
        return Uptime(start=now, end=now, era=last.era + 1)
    if now - last.end > TOLERANCE:
        return Uptime(start=now, end=now, era=last.era)
    return Uptime(id=last.id, start=last.start, end=max(last.end, now), era=last.era)


def note_clock() -> Uptime | None:
    """Record a jump that the heartbeat has not seen, since times are about to be stored. Gives the last span."""
    last, now = latest(), timezone.now()
    if last and _was_set_back(last, now):
        beat()
        return latest()
    if last and now - max(last.end, last.counted_at or last.end) > TOLERANCE:
        # Record the time, in case this gap is a jump that is undone before the next heartbeat.
        with writing():
            # Waiting for the row while holding a stream's lock could deadlock. Its holder is noting the same.
            if Uptime.objects.filter(id=last.id).select_for_update(skip_locked=True).first():
                Uptime.objects.filter(id=last.id).update(counted_at=now)
    return last


def _find_shift(last: Uptime | None, era: int, since: datetime, now: datetime) -> Shift:
    if last is None:
        return Shift(era, timedelta())
    present = _extend_or_start_span(last, now)
    if present.era <= era and (present.start <= since or now - since <= TOLERANCE):
        return Shift(era, timedelta())
    later = Q(era__gt=era) | Q(era=era, end__gt=since)
    spans = [*Uptime.objects.filter(later).exclude(id=present.id).order_by("id"), present]
    present.end = now
    if not Uptime.objects.filter(Q(era__lt=era) | Q(era=era, start__lte=since)).exists():
        spans[0].start = min(spans[0].start, since)  # Before its first start the site counts as up.
    up = sum(
        (
            max(span.end - (max(span.start, since) if span.era == era else span.start), timedelta())
            for span in spans
        ),
        timedelta(),
    )
    return Shift(max(era, present.era), now - since - up)
