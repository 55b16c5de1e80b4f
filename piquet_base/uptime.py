"""When the site was down or asleep, so that nobody loses time to it.

The web server keeps the record, since what matters to a player is whether a move could be sent.
"""

from datetime import datetime, timedelta
from itertools import pairwise

from django.db.models import Q
from django.utils import timezone

from .models import Uptime
from .transactions import writing

BEAT = timedelta(seconds=2)
#: A silence longer than this is an outage.
TOLERANCE = timedelta(seconds=5)


def beat() -> None:
    """Note that the site is up now."""
    with writing(lock="uptime"):
        now = timezone.now()
        if not Uptime.objects.filter(end__gte=now - TOLERANCE).update(end=now):
            Uptime.objects.create(start=now, end=now)


def confirmed_until() -> datetime:
    """The last moment at which the site is known to have been up. No later deadline may be held against a player."""
    now = timezone.now()
    last = Uptime.objects.order_by("-end").values_list("end", flat=True).first()
    return min(now, last or now)


def lost_between(since: datetime, until: datetime) -> timedelta:
    """How much of this period the site was down. Before its first start it counts as up."""
    if until - since <= TOLERANCE:
        return timedelta()
    before = Uptime.objects.filter(end__lt=since).order_by("-end").values("pk")[:1]
    spans = list(
        Uptime.objects.filter(Q(end__gte=since) | Q(pk__in=before))
        .order_by("end")
        .values_list("start", "end")
    )
    lost = timedelta()
    for (_, down), (up, _) in pairwise([*spans, (until, until)]):
        if up - down > TOLERANCE:
            lost += max(min(up, until) - max(down, since), timedelta())
    return lost
