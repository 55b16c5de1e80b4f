"""Tell open pages that something has changed. A message is only a topic; each page fetches its own view."""

from collections.abc import Callable

from django.db import connection, transaction

#: The PostgreSQL channel that carries topics between processes, as words separated by spaces.
CHANNEL = "piquet_live"
# NOTIFY takes under 8,000 bytes.
_TOPICS_A_MESSAGE = 150

#: Who hears announcements within this process. Called from any thread.
listeners: list[Callable[[str], None]] = []


def player_topic(player_id: str) -> str:
    return f"player:{player_id}"


def announce(*topics: str) -> None:
    """Say that these topics have changed, if and when the transaction commits."""
    if connection.vendor != "postgresql":
        transaction.on_commit(lambda: _tell_listeners(topics), robust=True)
        return
    with connection.cursor() as cursor:
        for start in range(0, len(topics), _TOPICS_A_MESSAGE):
            cursor.execute(
                "SELECT pg_notify(%s, %s)", [CHANNEL, " ".join(topics[start : start + _TOPICS_A_MESSAGE])]
            )


def _tell_listeners(topics: tuple[str, ...]) -> None:
    for listener in list(listeners):
        for topic in topics:
            listener(topic)
