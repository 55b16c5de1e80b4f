"""Write transactions, and locks that last until they end."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from django.db import connection, transaction

# SQLite's writers wait for each other by sleeping and retrying, which starves some for a second or more.
_sqlite_writer = threading.RLock()


@contextmanager
def writing(*, lock: str = "", savepoint: bool = True) -> Iterator[None]:
    """Open a transaction. Of those that name the same `lock`, one runs at a time, across processes."""
    # Inside a transaction SQLite's own lock is held already, and waiting for ours could deadlock.
    queue_up = connection.vendor == "sqlite" and not connection.in_atomic_block
    with _sqlite_writer if queue_up else nullcontext(), transaction.atomic(savepoint=savepoint):
        if lock:
            hold_lock(lock)
        yield


def hold_lock(name: str) -> None:
    """Take one more lock, until the open transaction ends. On SQLite a transaction excludes all others anyway."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", [name])
