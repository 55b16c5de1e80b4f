"""The two statements that read and add to the log. Every move runs both, and the ORM would double their cost."""

from collections.abc import Sequence
from datetime import datetime

from django.db import connection

from .chain import EventRow

# The time is read as text: Django's own conversion is in Python, and would be half the cost of a row.
_SELECT = """
    SELECT stream, sequence, type, version, payload, actor, CAST(at AS TEXT), request_key, hash
    FROM event_log WHERE stream = %s AND sequence >= %s ORDER BY sequence"""
_INSERT = (
    "INSERT INTO event_log (stream, sequence, type, version, payload, actor, at, request_key, hash) VALUES "
)
_ROW = "(%s, %s, %s, %s, %s, %s, %s, %s, %s)"
# SQLite takes 32,766 parameters in a statement.
_BATCH = 3000


def read_rows(stream: str, *, start: int = 1) -> list[EventRow]:
    with connection.cursor() as cursor:
        cursor.execute(_SELECT, [stream, start])
        rows = cursor.fetchall()
    zone = "" if connection.features.supports_timezones else "Z"
    return [EventRow._make((*row[:6], datetime.fromisoformat(row[6] + zone), *row[7:])) for row in rows]


def insert(new: Sequence[EventRow]) -> None:
    adapt = connection.ops.adapt_datetimefield_value
    with connection.cursor() as cursor:
        for start in range(0, len(new), _BATCH):
            batch = new[start : start + _BATCH]
            values = [value for row in batch for value in (*row[:6], adapt(row.at), *row[7:])]
            cursor.execute(_INSERT + ", ".join([_ROW] * len(batch)), values)
