"""The two statements that read and add to the log. Every move runs both, and the ORM would double their cost."""

from collections.abc import Sequence
from datetime import datetime

from django.db import connection

from .chain import EventRow
from .models import StoredEvent

_TABLE, _COLUMNS = StoredEvent._meta.db_table, ", ".join(EventRow._fields)
# Django's own reading of a time is in Python, and was half the cost of a row.
_READ = _COLUMNS.replace(" at,", " CAST(at AS TEXT),")
_SELECT = f"SELECT {_READ} FROM {_TABLE} WHERE stream = %s AND sequence >= %s ORDER BY sequence"
_INSERT = f"INSERT INTO {_TABLE} ({_COLUMNS}) VALUES "
_ROW = f"({', '.join(['%s'] * len(EventRow._fields))})"
# SQLite takes 32,766 parameters in a statement.
_BATCH = 3000


def read_rows(stream: str, *, start: int = 1) -> list[EventRow]:
    with connection.cursor() as cursor:
        cursor.execute(_SELECT, [stream, start])
        rows = cursor.fetchall()
    zone = "" if connection.features.supports_timezones else "Z"
    return [
        EventRow(
            stream, sequence, name, version, payload, actor, datetime.fromisoformat(at + zone), key, digest
        )
        for stream, sequence, name, version, payload, actor, at, key, digest in rows
    ]


def insert(new: Sequence[EventRow]) -> None:
    adapt = connection.ops.adapt_datetimefield_value
    with connection.cursor() as cursor:
        for start in range(0, len(new), _BATCH):
            batch = new[start : start + _BATCH]
            values = [value for link in batch for value in (*link[:6], adapt(link.at), *link[7:])]
            cursor.execute(_INSERT + ", ".join([_ROW] * len(batch)), values)
