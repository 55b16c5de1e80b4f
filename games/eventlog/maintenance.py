"""`verify` and `rebuild`. Both hold one stream in memory at a time."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from typing import Any

from django.db import OperationalError
from django.db.models import Exists, OuterRef, QuerySet, Value
from django.db.models.functions import Concat

from piquet_site.core.transactions import writing

from .chain import Fault, read_checked
from .events import Recorded, TextRef
from .models import AcceptedFault, Head, StoredEvent, Text
from .projections import Projection
from .store import STREAM_TYPES, Registered, read_rows
from .texts import text_hash

#: Projections that span streams, such as ratings. Each takes `check`, and yields what differed.
derived: list[Callable[[bool], Iterator[str]]] = []

_BATCH = 500


class LostTail(Fault):
    """What is left of the stream is a sound chain, but it is not all that was written."""


def count_streams() -> int:
    return Head.objects.count()


def all_streams(*, orphans: bool = True) -> Iterator[str]:
    """Kind by kind, since a later kind's projections may refer to an earlier one's. Lost streams are included."""
    names = StoredEvent.objects.order_by("stream").values_list("stream", flat=True).distinct()
    heads = Head.objects.order_by("stream").values_list("stream", flat=True)
    unknown = names
    for kind in STREAM_TYPES.values():
        unknown = unknown.exclude(stream__startswith=kind.stream(""))
        last = ""
        # Batches rather than a cursor, because rebuilding writes while it reads.
        while batch := list(names.filter(stream__startswith=kind.stream(""), stream__gt=last)[:_BATCH]):
            yield from batch
            last = batch[-1]
    yield from unknown
    yield from heads.filter(~Exists(StoredEvent.objects.filter(stream=OuterRef("stream"))))
    if orphans:
        yield from _find_orphans()


def _find_orphans() -> list[str]:
    """Streams of which only rows are left. Written with no guard, they had no head."""
    return sorted(
        {
            kind.stream(owner)
            for kind in STREAM_TYPES.values()
            for projection in kind.projections
            for owner in _strays(kind, projection).values_list(projection.owner, flat=True)
        }
    )


def is_accepted(fault: Fault) -> bool:
    return AcceptedFault.objects.filter(stream=fault.stream, description=str(fault)).exists()


def verify_stream(stream: str) -> int:
    """Check a stream's chain, end, texts and legality. Returns how many events it has, or raises `Fault`."""
    kind = _kind_of(stream)
    # An accepted change must not hide what befalls the rest of a stream, which may run for a season.
    head, events = _read_whole(stream, is_accepted)
    fold_checked(kind, events)
    kind.audit(events)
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


def fold_checked(kind: Registered[Any], events: Sequence[Recorded]) -> Any:
    """Fold events that may have been tampered with, so any failure to apply one is a `Fault`."""

    def step(state: Any, recorded: Recorded) -> Any:
        try:
            return kind.step(state, recorded)
        except Exception as error:
            problem = f"{recorded.event.type} cannot have happened here: {error}"
            raise Fault(recorded.stream, recorded.sequence, problem) from error

    return reduce(step, events, None)


def rebuild_stream(stream: str, *, check: bool) -> list[str]:
    """Make a stream's projections what its events say, or with `check` only compare. Returns what differed.

    A damaged stream raises `Fault` and keeps its rows, which may be all that is left of its result.
    """
    kind, stream_id = _kind_of(stream), stream.partition(":")[2]
    differences: list[str] = []
    with writing(lock=stream):
        head, events = _read_whole(stream)
        _check_head(head, events)
        state = fold_checked(kind, events)
        for projection in kind.projections:
            stored, wanted = projection.stored(stream_id), projection.rows(state)
            differences += projection.differences(stored, wanted)
            if not check:
                projection.sync(stored, wanted)
    return differences


def rebuild_rest(*, check: bool) -> Iterator[str]:
    """After the streams: drop rows of streams that never were, and redo what is derived across streams."""
    for kind in reversed(STREAM_TYPES.values()):
        for projection in reversed(kind.projections):
            strays = _strays(kind, projection)
            yield from projection.differences(dict.fromkeys(strays.values_list("pk", flat=True), {}), {})  # noqa: RUF024
            if not check:
                strays.delete()
    for rebuild in derived:
        yield from rebuild(check)


def _strays(kind: Registered[Any], projection: Projection[Any]) -> QuerySet[Any]:
    stream = Concat(Value(kind.stream("")), OuterRef(projection.owner))
    return projection.model._base_manager.filter(
        ~Exists(StoredEvent.objects.filter(stream=stream)), ~Exists(Head.objects.filter(stream=stream))
    )


def _kind_of(stream: str) -> Registered[Any]:
    if kind := STREAM_TYPES.get(stream.partition(":")[0]):
        return kind
    raise Fault(stream, 1, "this release does not know its kind of stream")


def text_refs(value: object) -> Iterator[TextRef]:
    """Every reference to typed text within an event."""
    if isinstance(value, TextRef):
        yield value
    elif isinstance(value, tuple):
        for item in value:
            yield from text_refs(item)
    else:
        for name in getattr(value, "__struct_fields__", ()):
            yield from text_refs(getattr(value, name))


def _verify_texts(events: Sequence[Recorded]) -> None:
    refs = [(recorded, ref) for recorded in events for ref in text_refs(recorded.event)]
    texts = Text.objects.in_bulk([ref.id for _, ref in refs])
    for recorded, ref in refs:
        text = texts.get(ref.id)
        if text is None or not (text.is_erased or text_hash(text.salt, text.body) == ref.hash):
            raise Fault(recorded.stream, recorded.sequence, "the text that it refers to was changed")
