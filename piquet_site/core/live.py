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


def player_topic(player_id: str) -> str:
    return f"player:{player_id}"


@contextmanager
def authored_by(name: str) -> Iterator[None]:
    token = author.set(name)
    try:
        yield
    finally:
        author.reset(token)


def announce(*topics: str) -> None:
    """Say that these topics have changed, if and when the transaction commits."""
    if connection.vendor != "postgresql":
        transaction.on_commit(lambda: _tell_listeners(topics), robust=True)
        return
    with connection.cursor() as cursor:
        for start in range(0, len(topics), _TOPICS_A_MESSAGE):
            words = [author.get(), *topics[start : start + _TOPICS_A_MESSAGE]]
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, " ".join(words)])


def _tell_listeners(topics: tuple[str, ...]) -> None:
    for listener in list(listeners):
        for topic in topics:
            listener(topic)
