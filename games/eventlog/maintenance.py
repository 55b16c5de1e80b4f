"""Verifying the log, rebuilding its projections, and accepting damage. One stream is in memory at a time."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import reduce
from pathlib import Path
from typing import Any

from django.db import DatabaseError, OperationalError, connection
from django.db.models import Exists, OuterRef, QuerySet, Value
from django.db.models.functions import Concat

from piquet_site.core.errors import Refusal
from piquet_site.core.transactions import writing

from .chain import Fault, read_checked
from .events import Recorded, TextRef
from .models import AcceptedFault, Head, StoredEvent, Text
from .projections import Projection
from .rows import read_rows
from .store import STREAM_TYPES, Registered, load
from .texts import text_hash

#: Projections that span streams, such as ratings. Each takes `check`, and yields what differed.
derived: list[Callable[[bool], Iterator[str]]] = []

#: The columns of projections that the sweeps watch.
DEADLINE_COLUMNS = ("due_at", "bot_turn_since")
# The file is busy or out of reach, and may be perfectly sound.
_NOT_DAMAGE = {
    *(sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL, sqlite3.SQLITE_FULL),
    *(sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_IOERR),
}
_BATCH = 500


class LostTail(Fault):
    """What is left of the stream is a sound chain, but it is not all that was written."""


class DamagedFile(Refusal):
    """SQLite's file is broken beneath the tables, so nothing in it can be trusted."""

    def __init__(self, problem: str) -> None:
        super().__init__(
            "damaged-database",
            f"The database file is damaged ({problem}). Put a backup in its place with restore --overwrite.",
        )
        self.problem = problem


@dataclass
class VerifyResult:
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


def count_streams() -> int:
    return Head.objects.count()


def all_streams(*, orphans: bool = True) -> Iterator[str]:
    """List every stream, even lost ones, type by type: a later type's rows may refer to an earlier one's."""
    names = StoredEvent.objects.order_by("stream").values_list("stream", flat=True).distinct()
    heads = Head.objects.order_by("stream").values_list("stream", flat=True)
    unknown = names
    for stream_type in STREAM_TYPES.values():
        unknown = unknown.exclude(stream__startswith=stream_type.stream(""))
        last = ""
        # Batches rather than a cursor, because rebuilding writes while it reads.
        while batch := list(
            names.filter(stream__startswith=stream_type.stream(""), stream__gt=last)[:_BATCH]
        ):
            yield from batch
            last = batch[-1]
    yield from unknown
    yield from heads.filter(~Exists(StoredEvent.objects.filter(stream=OuterRef("stream"))))
    if orphans:
        yield from sorted(_find_orphans())


def _find_orphans() -> set[str]:
    """Find streams of which only projected rows are left. Written without the triggers, they had no head."""
    return {
        stream_type.stream(owner)
        for stream_type in STREAM_TYPES.values()
        for projection in stream_type.projections
        for owner in _find_stray_rows(stream_type, projection).values_list(projection.owner, flat=True)
    }


def is_accepted(fault: Fault) -> bool:
    return AcceptedFault.objects.filter(stream=fault.stream, description=str(fault)).exists()


def verify_streams(streams: Iterable[str]) -> VerifyResult:
    found = VerifyResult()
    for stream in streams:
        found.streams += 1
        try:
            found.events += verify_stream(stream)
        except Fault as fault:
            if not is_accepted(fault):
                # A traceback would keep the whole stream in memory.
                found.faults.append(fault.with_traceback(None))
    return found


def verify_stream(stream: str) -> int:
    """Check a stream's chain, end, texts and legality. Returns how many events it has, or raises `Fault`."""
    stream_type = _find_type(stream)
    # An accepted change must not hide later damage to a stream, which may run for a season.
    head, events = _read_whole(stream, is_accepted)
    _fold_checked(stream_type, events)
    stream_type.audit(events)
    _verify_texts(events)
    _check_head(head, events)  # Last, since the checks above can say which event was rewritten.
    return len(events)


def _read_whole(
    stream: str, excuse: Callable[[Fault], bool] = lambda fault: False
) -> tuple[Head | None, list[Recorded]]:
    # The head first: play may go on meanwhile, and the log must not seem to be behind it.
    head = Head.objects.filter(stream=stream).first()
    try:
        events = list(read_checked(stream, read_rows(stream), excuse))
    except (ValueError, TypeError, OperationalError) as error:
        # SQLite stores any bytes in any column. Its own message would quote them, cards and all.
        if isinstance(error, OperationalError) and "decode" not in str(error):
            raise
        raise Fault(stream, 1, "it or a later event cannot be read") from error
    if not events:
        raise Fault(stream, 1, "it is missing, and so is the whole stream")
    if head and head.sequence > len(events):
        raise LostTail(stream, len(events) + 1, f"it is missing: {head.sequence} events were written")
    return head, events


def _check_head(head: Head | None, events: Sequence[Recorded]) -> None:
    if head and events[head.sequence - 1].hash != head.hash:
        raise LostTail(head.stream, head.sequence, "it is not the event that was written here")


def _fold_checked(stream_type: Registered[Any], events: Sequence[Recorded]) -> Any:
    """Fold events that may have been tampered with, so any failure to apply one is a `Fault`."""

    def step(state: Any, recorded: Recorded) -> Any:
        try:
            return stream_type.step(state, recorded)
        except Exception as error:
            problem = f"{recorded.event.type} cannot have happened here: {error}"
            raise Fault(recorded.stream, recorded.sequence, problem) from error

    return reduce(step, events, None)


def rebuild_stream(stream: str, *, check: bool) -> list[str]:
    """Make a stream's projections what its events say, or with `check` only compare. Returns what differed.

    A damaged stream raises `Fault` and keeps its rows, which may be all that is left of its result.
    """
    stream_type, stream_id = _find_type(stream), stream.partition(":")[2]
    differences: list[str] = []
    with writing(lock=stream):
        head, events = _read_whole(stream)
        _check_head(head, events)
        state = _fold_checked(stream_type, events)
        for projection in stream_type.projections:
            stored, wanted = projection.stored(stream_id), projection.rows(state)
            differences += projection.differences(stored, wanted)
            if not check:
                projection.sync(stored, wanted)
    return differences


def rebuild_rest(*, check: bool) -> Iterator[str]:
    """Drop rows that belong to no stream, and rebuild what spans streams. Call it after `rebuild_stream`."""
    for stream_type in reversed(STREAM_TYPES.values()):
        for projection in reversed(stream_type.projections):
            strays = _find_stray_rows(stream_type, projection)
            yield from projection.differences(dict.fromkeys(strays.values_list("pk", flat=True), {}), {})  # noqa: RUF024
            if not check:
                strays.delete()
    for rebuild in derived:
        yield from rebuild(check)


def _find_stray_rows(stream_type: Registered[Any], projection: Projection[Any]) -> QuerySet[Any]:
    stream = Concat(Value(stream_type.stream("")), OuterRef(projection.owner))
    return projection.model._base_manager.filter(
        ~Exists(StoredEvent.objects.filter(stream=stream)), ~Exists(Head.objects.filter(stream=stream))
    )


def _find_type(stream: str) -> Registered[Any]:
    if stream_type := STREAM_TYPES.get(stream.partition(":")[0]):
        return stream_type
    raise Fault(stream, 1, "this release does not know its kind of stream")


def find_text_refs(value: object) -> Iterator[TextRef]:
    """Find every reference to typed text within an event."""
    if isinstance(value, TextRef):
        yield value
    elif isinstance(value, tuple):
        for item in value:
            yield from find_text_refs(item)
    else:
        for name in getattr(value, "__struct_fields__", ()):
            yield from find_text_refs(getattr(value, name))


def _verify_texts(events: Sequence[Recorded]) -> None:
    refs = [(recorded, ref) for recorded in events for ref in find_text_refs(recorded.event)]
    texts = Text.objects.in_bulk([ref.id for _, ref in refs])
    for recorded, ref in refs:
        text = texts.get(ref.id)
        if text is None or not (text.is_erased or text_hash(text.salt, text.body) == ref.hash):
            raise Fault(recorded.stream, recorded.sequence, "the text that it refers to was changed")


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
            faults = verify_streams([stream]).faults
        if not events.exists():  # With no head, `rebuild` would drop its rows.
            Head.objects.get_or_create(stream=stream, defaults={"sequence": 1, "hash": ""})
        try:
            rebuild_stream(stream, check=False)
        except Fault:
            if not _can_load(stream):
                _drop_deadlines(stream)


def _can_load(stream: str) -> bool:
    """Say whether a damaged stream still folds. Play checks no hashes, so a changed byte may not stop it."""
    name, _, stream_id = stream.partition(":")
    try:
        load(STREAM_TYPES[name], stream_id)
    except Exception:
        return False
    return True


def _drop_deadlines(stream: str) -> None:
    """Clear an unreadable stream's deadlines, or the sweeps would try it every second for ever."""
    name, _, stream_id = stream.partition(":")
    for projection in STREAM_TYPES[name].projections if name in STREAM_TYPES else ():
        if cleared := dict.fromkeys(set(projection.columns).intersection(DEADLINE_COLUMNS)):
            projection.model._base_manager.filter(**{projection.owner: stream_id}).update(**cleared)
