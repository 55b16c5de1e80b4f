"""Tell open pages that something has changed. A message is only a topic; each page fetches its own view."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import connection, transaction

#: The PostgreSQL channel that carries topics between processes, as words separated by spaces: the author, then
#: the topics.
CHANNEL = "piquet_live"
#: Announced when a sign-in may have ended, so that its sockets close at once.
LOGINS = "logins"
# NOTIFY takes under 8,000 bytes.
_TOPICS_A_MESSAGE = 150

#: Who hears announcements within this process. Called from any thread.
listeners: list[Callable[[str], None]] = []
#: Who is making the change. A table's sockets are shown their own moves directly, and ignore those announcements.
author: ContextVar[str] = ContextVar("author", default="")
_gathered: ContextVar[set[str] | None] = ContextVar("gathered", default=None)


def player_topic(player_id: str) -> str:
    return f"player:{player_id}"


@contextmanager
def authored_by(name: str) -> Iterator[None]:
    token = author.set(name)
    try:
        yield
    finally:
        author.reset(token)


@contextmanager
def gathering() -> Iterator[None]:
    """Make the announcements of a block as one, at its end. If it fails, none is made."""
    topics: set[str] = set()
    token = _gathered.set(topics)
    try:
        yield
    finally:
        _gathered.reset(token)
    announce(*topics)


def announce(*topics: str) -> None:
    """Say that these topics have changed, if and when the transaction commits."""
    if (gathered := _gathered.get()) is not None:
        gathered.update(topics)
    elif connection.vendor != "postgresql":
        transaction.on_commit(lambda: _tell_listeners(topics), robust=True)
    elif topics:
        starts = range(0, len(topics), _TOPICS_A_MESSAGE)
        messages = [" ".join([author.get(), *topics[start : start + _TOPICS_A_MESSAGE]]) for start in starts]
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT pg_notify(%s, message) FROM unnest(%s::text[]) message", [CHANNEL, messages]
            )


def _tell_listeners(topics: tuple[str, ...]) -> None:
    for listener in list(listeners):
        for topic in topics:
            listener(topic)
