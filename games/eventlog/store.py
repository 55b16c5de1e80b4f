"""Reading streams, and the one path by which they are written."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from django.utils import timezone
from django.utils.translation import gettext as _

from piquet_base import live
from piquet_base.errors import NotFound
from piquet_base.transactions import writing

from .chain import Link, forge
from .events import Event, Recorded
from .projections import Projection
from .rows import insert
from .rows import links as links

S = TypeVar("S")


@dataclass(frozen=True)
class Change(Generic[S]):
    """What one write did to a stream."""

    before: S | None
    after: S
    events: Sequence[Recorded]


@dataclass(frozen=True)
class Kind(Generic[S]):
    """A kind of stream, such as a game: how its events fold into an immutable state, and what follows from it."""

    name: str
    begin: Callable[[Recorded], S]
    evolve: Callable[[S, Recorded], S]
    projections: Sequence[Projection[S]]
    #: Live topics to announce beside the stream's own.
    topics: Callable[[Change[S]], Sequence[str]] = lambda change: ()
    #: For `verify`: raises `Fault` if a whole stream holds what cannot have happened.
    audit: Callable[[Sequence[Recorded]], object] = lambda events: None
    #: Called inside each write's transaction, to queue the work that it causes. Never called by `rebuild`.
    listeners: list[Callable[[Change[S]], None]] = field(default_factory=list)

    def stream(self, stream_id: str) -> str:
        return f"{self.name}:{stream_id}"

    def step(self, state: S | None, recorded: Recorded) -> S:
        return self.begin(recorded) if state is None else self.evolve(state, recorded)


#: In the order in which their projections are rebuilt.
KINDS: dict[str, Kind[Any]] = {}


def register(kind: Kind[Any]) -> None:
    KINDS[kind.name] = kind


def history(kind: Kind[S], stream_id: str) -> list[Recorded]:
    return [link.read() for link in links(kind.stream(stream_id))]


def load(kind: Kind[S], stream_id: str) -> S:
    """A stream's present state."""
    return _existing(_fold(kind, kind.stream(stream_id))[0])


class Writer(Generic[S]):
    """A locked stream. `state` always reflects what has been appended so far."""

    def __init__(
        self, kind: Kind[S], stream: str, state: S | None, head: Recorded | None, actor: str
    ) -> None:
        self.kind, self.stream, self.actor = kind, stream, actor
        self.before, self._state, self.head = state, state, head
        self.now = timezone.now()
        self.links: list[Link] = []
        self.events: list[Recorded] = []

    @property
    def state(self) -> S:
        return _existing(self._state)

    def append(self, *events: Event, actor: str | None = None, request_key: str = "") -> None:
        """Add events, as the writer's actor unless another is given ("" is the system)."""
        for happened in events:
            link = forge(
                self.stream,
                self.head,
                happened,
                self.actor if actor is None else actor,
                self.now,
                request_key,
            )
            # Fold what was stored, not what was meant, so that every later reading gives this same state.
            recorded = link.read()
            self._state, self.head = self.kind.step(self._state, recorded), recorded
            self.links.append(link)
            self.events.append(recorded)


@contextmanager
def write(kind: Kind[S], stream_id: str, *, actor: str = "") -> Iterator[Writer[S]]:
    """Lock a stream, fold it, let the caller decide; then append, project and announce in one transaction."""
    stream = kind.stream(stream_id)
    with writing(lock=stream):
        writer = Writer(kind, stream, *_fold(kind, stream), actor)
        yield writer
        _commit(kind, [writer])


def start_many(kind: Kind[S], openings: dict[str, Callable[[Writer[S]], None]], *, actor: str = "") -> None:
    """Begin several streams in the queries that one would take. Their ids must be new, so none needs a lock."""
    writers = [Writer(kind, kind.stream(stream_id), None, None, actor) for stream_id in openings]
    with writing():
        for writer, opening in zip(writers, openings.values(), strict=True):
            opening(writer)
        _commit(kind, writers)


def _commit(kind: Kind[S], writers: Sequence[Writer[S]]) -> None:
    writers = [writer for writer in writers if writer.events]
    if not writers:
        return
    insert([link for writer in writers for link in writer.links])
    changes = [Change(writer.before, writer.state, writer.events) for writer in writers]
    for projection in kind.projections:
        old = {
            k: row for c in changes if c.before is not None for k, row in projection.rows(c.before).items()
        }
        new = {k: row for c in changes for k, row in projection.rows(c.after).items()}
        projection.sync(old, new)
    for listener in kind.listeners:
        for change in changes:
            listener(change)
    live.announce(*{*(w.stream for w in writers), *(topic for c in changes for topic in kind.topics(c))})


def _existing(state: S | None) -> S:
    if state is None:
        raise NotFound("not-found", _("There is nothing at this address."))
    return state


# The latest fold of busy streams, so that a game's last move costs what its first did. An entry is trusted
# only while the log still holds its head, which rules out rolled-back writes and restored backups.
_folds: OrderedDict[str, tuple[Any, Recorded]] = OrderedDict()
_folds_lock = threading.Lock()
_FOLDS_KEPT = 500


def _fold(kind: Kind[S], stream: str) -> tuple[S | None, Recorded | None]:
    state, head = _folds.get(stream, (None, None))
    unread = links(stream, start=head.sequence if head else 1)
    if head and unread and unread[0].hash == head.hash:
        del unread[0]
    elif head:
        state, head, unread = None, None, links(stream)
    for link in unread:
        head = link.read()
        state = kind.step(state, head)
    if head:
        with _folds_lock:
            _folds[stream] = (state, head)
            _folds.move_to_end(stream)
            if len(_folds) > _FOLDS_KEPT:
                _folds.popitem(last=False)
    return state, head
