"""Finding all the damage in a database, and carrying on with what is sound."""

import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from django.db import DatabaseError, connection

from piquet_site.core.errors import Refusal
from piquet_site.core.transactions import writing

from .chain import Fault
from .maintenance import LostTail, is_accepted, rebuild_stream, verify_stream
from .models import AcceptedFault, Head, StoredEvent
from .store import STREAM_TYPES, load

_DEADLINES = ("due_at", "bot_turn_since")
# The file is busy or out of reach, and may be perfectly sound.
_NOT_DAMAGE = {
    *(sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL, sqlite3.SQLITE_FULL),
    *(sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_IOERR),
}


class DamagedFile(Refusal):
    """SQLite's file is broken beneath the tables, so nothing in it can be trusted."""

    def __init__(self, problem: str) -> None:
        super().__init__(
            "damaged-database",
            f"The database file is damaged ({problem}). Put a backup in its place with restore --overwrite.",
        )
        self.problem = problem


@dataclass
class Survey:
    streams: int = 0
    #: In the sound streams.
    events: int = 0
    #: The first fault of each damaged stream, unless it has been accepted.
    faults: list[Fault] = field(default_factory=list)


def require_sound_file() -> None:
    """Read every page of a SQLite database, since the log's checks touch only its own tables."""
    if connection.vendor != "sqlite" or not Path(connection.settings_dict["NAME"]).exists():
        return
    try:
        with connection.cursor() as cursor:
            (verdict,) = cursor.execute("PRAGMA integrity_check(1)").fetchone()
    except (DatabaseError, UnicodeDecodeError) as error:  # SQLite's message can quote a garbled schema.
        if getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF in _NOT_DAMAGE:
            raise
        raise DamagedFile(str(error)) from error
    if verdict != "ok":
        raise DamagedFile(verdict.splitlines()[-1])


def survey(streams: Iterable[str]) -> Survey:
    found = Survey()
    for stream in streams:
        found.streams += 1
        try:
            found.events += verify_stream(stream)
        except Fault as fault:
            if not is_accepted(fault):
                found.faults.append(fault.with_traceback(None))  # Which would hold the whole stream.
    return found


def describe_accepted() -> list[str]:
    return [
        f"Accepted on {each.at:%Y-%m-%d}: {each.description}" for each in AcceptedFault.objects.order_by("id")
    ]


def accept(fault: Fault) -> None:
    """Put a fault on record for good, so that it fails no more checks. No event is changed or removed."""
    with writing(lock=fault.stream):
        stream, faults = fault.stream, [fault]
        events = StoredEvent.objects.filter(stream=stream)
        while faults:  # One may hide another.
            AcceptedFault.objects.create(stream=stream, description=str(faults[0]))
            if isinstance(faults[0], LostTail):  # The stream goes on from what is left.
                last = events.latest("sequence")
                Head.objects.filter(stream=stream).update(sequence=last.sequence, hash=last.hash)
            faults = survey([stream]).faults
        if not events.exists():  # With no head, `rebuild` would drop its rows.
            Head.objects.get_or_create(stream=stream, defaults={"sequence": 1, "hash": ""})
        try:
            rebuild_stream(stream, check=False)
        except Fault:
            if not _still_plays(stream):
                _drop_deadlines(stream)


def _still_plays(stream: str) -> bool:
    """Play checks no hashes, so a stream with a changed byte may well go on."""
    name, _, stream_id = stream.partition(":")
    try:
        load(STREAM_TYPES[name], stream_id)
    except Exception:
        return False
    return True


def _drop_deadlines(stream: str) -> None:
    """Or the sweeps would try a stream that cannot be read, every second and for ever."""
    name, _, stream_id = stream.partition(":")
    for projection in STREAM_TYPES[name].projections if name in STREAM_TYPES else ():
        if cleared := dict.fromkeys(set(projection.columns).intersection(_DEADLINES)):
            projection.model._base_manager.filter(**{projection.owner: stream_id}).update(**cleared)
