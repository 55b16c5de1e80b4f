"""`verify` and `rebuild`. Both hold one stream in memory at a time."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet, Value
from django.db.models.functions import Concat

from piquet_base.transactions import writing

from .chain import Fault, read_checked
from .events import Recorded, TextRef
from .models import StoredEvent, Text
from .projections import Projection
from .store import KINDS, Kind, links
from .texts import text_hash

#: Projections that span streams, such as ratings. Each takes `check`, and yields what differed.
derived: list[Callable[[bool], Iterator[str]]] = []

_BATCH = 500


def count_streams() -> int:
    return StoredEvent.objects.filter(sequence=1).count()


def all_streams() -> Iterator[str]:
    """Kind by kind, since a later kind's projections may refer to an earlier one's."""
    names = StoredEvent.objects.order_by("stream").values_list("stream", flat=True).distinct()
    unknown = names
    for kind in KINDS.values():
        unknown = unknown.exclude(stream__startswith=kind.stream(""))
        last = ""
        # Batches rather than a cursor, because rebuilding writes while it reads.
        while batch := list(names.filter(stream__startswith=kind.stream(""), stream__gt=last)[:_BATCH]):
            yield from batch
            last = batch[-1]
    yield from unknown


def verify_stream(stream: str) -> int:
    """Check a stream's chain, texts and legality. Returns how many events it has, or raises `Fault`."""
    kind = _kind_of(stream)
    events = list(read_checked(stream, links(stream)))
    fold_checked(kind, events)
    kind.audit(events)
    _verify_texts(events)
    return len(events)


def fold_checked(kind: Kind[Any], events: Sequence[Recorded]) -> Any:
    """Fold events that may have been tampered with, so any failure to apply one is a `Fault`."""

    def step(state: Any, recorded: Recorded) -> Any:
        try:
            return kind.step(state, recorded)
        except Exception as error:
            problem = f"{recorded.event.type} cannot have happened here: {error}"
            raise Fault(recorded.stream, recorded.sequence, problem) from error

    return reduce(step, events, None)


def rebuild_stream(stream: str, *, check: bool) -> list[str]:
    """Make a stream's projections what its events say, or with `check` only compare. Returns what differed."""
    kind, stream_id = _kind_of(stream), stream.partition(":")[2]
    differences: list[str] = []
    with writing(lock=stream):
        state = fold_checked(kind, list(read_checked(stream, links(stream))))
        for projection in kind.projections:
            stored, wanted = projection.stored(stream_id), projection.rows(state)
            differences += projection.differences(stored, wanted)
            if not check:
                projection.sync(stored, wanted)
    return differences


def rebuild_rest(*, check: bool) -> Iterator[str]:
    """After the streams: drop rows that no stream accounts for, and redo what is derived across streams."""
    for kind in reversed(KINDS.values()):
        for projection in reversed(kind.projections):
            strays = _strays(kind, projection)
            yield from projection.differences(dict.fromkeys(strays.values_list("pk", flat=True), {}), {})  # noqa: RUF024
            if not check:
                strays.delete()
    for rebuild in derived:
        yield from rebuild(check)


def _strays(kind: Kind[Any], projection: Projection[Any]) -> QuerySet[Any]:
    stream = Concat(Value(kind.stream("")), OuterRef(projection.owner))
    return projection.model._base_manager.filter(
        ~Exists(StoredEvent.objects.filter(stream=stream, sequence=1))
    )


def _kind_of(stream: str) -> Kind[Any]:
    if kind := KINDS.get(stream.partition(":")[0]):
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
