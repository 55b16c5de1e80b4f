"""Who has a page or a table open, for any process to ask. Each web process keeps one row up to date."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from datetime import timedelta

import msgspec
from django.db.models import Q
from django.utils import timezone

from . import live
from .models import Presence
from .transactions import writing

#: Announced when any row changes.
TOPIC = "presence"
#: How long a row counts unless it is written again, so that a killed process's players drop out.
LIFETIME = timedelta(seconds=15)


def who_has_open(topic: str) -> frozenset[str]:
    """Give the ids of the players who follow a topic on /live/, or have its table's socket open."""
    return frozenset().union(*(row.get(topic, ()) for row in _read_rows()))


def who_is_online() -> frozenset[str]:
    """Give the ids of the players who have any page or table open."""
    return frozenset().union(*(players for row in _read_rows() for players in row.values()))


def publish(source: str, players: Mapping[str, Collection[str]], *, lifetime: timedelta = LIFETIME) -> None:
    """Replace what one source says of who follows each topic."""
    now = timezone.now()
    with writing(lock="presence"):
        Presence.objects.filter(Q(source=source) | Q(until__lte=now)).delete()
        if players:
            text = msgspec.json.encode(players).decode()
            Presence.objects.create(source=source, players=text, until=now + lifetime)
        live.announce(TOPIC)


def read_all(*, but: str = "") -> dict[str, set[str]]:
    """Give the players of every topic, leaving out one source."""
    found = defaultdict[str, set[str]](set)
    for row in _read_rows(but):
        for topic, players in row.items():
            found[topic].update(players)
    return dict(found)


def _read_rows(but: str = "") -> list[dict[str, list[str]]]:
    now = timezone.now()
    # A row that lasts too long was written before the clock was set back.
    rows = Presence.objects.filter(until__gt=now, until__lt=now + 2 * LIFETIME).exclude(source=but)
    return [msgspec.json.decode(text) for text in rows.values_list("players", flat=True)]
