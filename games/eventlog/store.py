"""Reading streams, and the one path by which they are written."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar, cast

from django.db.models import QuerySet, Value
from django.db.models.functions import Concat
from django.utils import timezone
from django.utils.translation import gettext as _

from piquet_site.core import live
from piquet_site.core.errors import NotFound
from piquet_site.core.transactions import writing

from .chain import EventRow, hash_event
from .events import Event, Recorded
from .models import StoredEvent
from .projections import Projection
from .rows import insert
from .rows import read_rows as read_rows
from .streams import Change, StreamType

S = TypeVar("S")
E = TypeVar("E", bound=Event)


@dataclass(frozen=True)
class Registered(StreamType[S]):
    """A type of stream with all that follows from a write to it, as its app's `stream.py` lists it."""

    projections: Sequence[Projection[S]]
    #: Called inside each write's transaction, to queue the work that it causes. Never called by `rebuild`.
    subscribers: list[Callable[[Change[S]], None]] = field(default_factory=list)
    #: Live topics to announce beside the stream's own.
    topics: Callable[[Change[S]], Sequence[str]] = lambda change: ()
    #: For `verify`: raises `Fault` if a whole stream holds what cannot have happened.
    audit: Callable[[Sequence[Recorded]], object] = lambda events: None


#: In the order in which their projections are rebuilt.
STREAM_TYPES: dict[str, Registered[Any]] = {}


def register(stream_type: StreamType[S], **what_follows: Any) -> None:
    STREAM_TYPES[stream_type.name] = Registered(
        stream_type.name, stream_type.begin, stream_type.evolve, **what_follows
    )


def subscribe(stream_type: StreamType[S], subscriber: Callable[[Change[S]], None]) -> None:
    """Add a subscriber from a higher app, which the stream's own `stream.py` cannot import."""
    STREAM_TYPES[stream_type.name].subscribers.append(subscriber)


def history(stream_type: StreamType[S], stream_id: str) -> list[Recorded]:
    return [row.read() for row in read_rows(stream_type.stream(stream_id))]


def find_events(
    stream_type: StreamType[S], owners: QuerySet[Any], event_type: type[E]
) -> Iterator[tuple[Recorded, E]]:
    """Find the events of one type, in order, in the streams whose ids are those of `owners`."""
    streams = owners.annotate(stream=Concat(Value(stream_type.stream("")), "id")).values("stream")
    found = StoredEvent.objects.filter(stream__in=streams, type=event_type.type)
    for row in found.order_by("stream", "sequence").values_list(*EventRow._fields):
        recorded = EventRow._make(row).read()
        yield recorded, cast(E, recorded.event)


def load(stream_type: StreamType[S], stream_id: str) -> S:
    """Return a stream's present state."""
    return _existing(_fold(stream_type, stream_type.stream(stream_id))[0])


class Writer(Generic[S]):
    """A locked stream. `state` always reflects what has been appended so far."""

    def __init__(
        self, stream_type: StreamType[S], stream: str, state: S | None, head: Recorded | None, actor: str
    ) -> None:
        self.stream_type, self.stream, self.actor = stream_type, stream, actor
        self.before, self._state, self.head = state, state, head
        self.now = timezone.now()
        self.rows: list[EventRow] = []
        self.events: list[Recorded] = []

    @property
    def state(self) -> S:
        return _existing(self._state)

    def append(self, *events: Event, actor: str | None = None, request_key: str = "") -> None:
        """Add events, as the writer's actor unless another is given ("" is the system)."""
        actor = self.actor if actor is None else actor
        for happened in events:
            row = hash_event(self.stream, self.head, happened, actor, self.now, request_key)
            # Fold the event as it was stored, so that every later reading gives this same state.
            recorded = row.read()
            self._state, self.head = self.stream_type.step(self._state, recorded), recorded
            self.rows.append(row)
            self.events.append(recorded)


@contextmanager
def write(stream_type: StreamType[S], stream_id: str, *, actor: str = "") -> Iterator[Writer[S]]:
    """Lock a stream, fold it, let the caller decide; then append, project and announce in one transaction."""
    stream = stream_type.stream(stream_id)
    with writing(lock=stream), live.gathering():
        writer = Writer(stream_type, stream, *_fold(stream_type, stream), actor)
        yield writer
        _commit(stream_type, [writer])
        if writer.head:
            _keep_fold(stream_type, writer.state, writer.head)


def start_many(
    stream_type: StreamType[S], openings: dict[str, Callable[[Writer[S]], None]], *, actor: str = ""
) -> None:
    """Begin several streams in the queries that one would take. Their ids must be new, so none needs a lock."""
    writers = [
        Writer(stream_type, stream_type.stream(stream_id), None, None, actor) for stream_id in openings
    ]
    with writing():
        for writer, opening in zip(writers, openings.values(), strict=True):
            opening(writer)
        _commit(stream_type, writers)


def _commit(stream_type: StreamType[S], writers: Sequence[Writer[S]]) -> None:
    writers = [writer for writer in writers if writer.events]
    if not writers:
        return
    stream_type = STREAM_TYPES[stream_type.name]
    insert([row for writer in writers for row in writer.rows])
    changes = [Change(writer.before, writer.state, writer.events) for writer in writers]
    for projection in stream_type.projections:
        old = {
            k: row for c in changes if c.before is not None for k, row in projection.rows(c.before).items()
        }
        new = {k: row for c in changes for k, row in projection.rows(c.after).items()}
        projection.sync(old, new)
    for subscriber in stream_type.subscribers:
        for change in changes:
            subscriber(change)
    live.announce(
        *{*(w.stream for w in writers), *(topic for c in changes for topic in stream_type.topics(c))}
    )


def _existing(state: S | None) -> S:
    if state is None:
        raise NotFound("not-found", _("There is nothing at this address."))
    return state


# The latest fold of busy streams, so that a game's last move costs what its first did. An entry is trusted
# only while the log still holds its head, which rules out rolled-back writes and restored backups.
_folds: OrderedDict[tuple[str, object], tuple[Any, Recorded]] = OrderedDict()
_folds_lock = threading.Lock()
_FOLDS_KEPT = 2000


def _fold(stream_type: StreamType[S], stream: str) -> tuple[S | None, Recorded | None]:
    state, head = _folds.get((stream, stream_type.evolve), (None, None))
    unread = read_rows(stream, start=head.sequence if head else 1)
    if head and unread and unread[0].hash == head.hash:
        del unread[0]
    elif head:
        state, head, unread = None, None, read_rows(stream)
    for row in unread:
        head = row.read()
        state = stream_type.step(state, head)
    if head:
        _keep_fold(stream_type, state, head)
    return state, head


def forget_fold(stream_type: StreamType[S], stream_id: str) -> None:
    """Free the state of a stream that will not be read soon."""
    with _folds_lock:
        _folds.pop((stream_type.stream(stream_id), stream_type.evolve), None)


def _keep_fold(stream_type: StreamType[S], state: S | None, head: Recorded) -> None:
    key = head.stream, stream_type.evolve  # One stream can be folded in more than one way.
    with _folds_lock:
        _folds[key] = (state, head)
        _folds.move_to_end(key)
        if len(_folds) > _FOLDS_KEPT:
            _folds.popitem(last=False)
