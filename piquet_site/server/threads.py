"""The threads on which sockets use the database. They are apart from Django's, so no move waits behind a page."""

import asyncio
import queue
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from django.db import Error, InterfaceError, OperationalError, connection

T = TypeVar("T")

#: The database is away or its disk is full, as opposed to a fault of ours.
OUTAGE = (OperationalError, InterfaceError)
#: SQLite takes one writer at a time. On PostgreSQL a move spends most of its time waiting for nine round trips.
_COUNT = {"sqlite": 3, "postgresql": 8}
#: The longest that one request waits, in all, for the sockets' jobs.
PATIENCE_SECONDS = 0.5

Job = tuple[asyncio.Future[Any], Callable[..., Any], tuple[Any, ...]]


class Threads:
    """Each keeps its connection between jobs, since taking one from the pool costs a round trip.

    A job goes to the thread that finished last: SQLite empties a connection's cache whenever another has written.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        #: Jobs that found every thread busy. None ends a thread.
        self._waiting: deque[Job | None] = deque()
        self._idle: list[queue.SimpleQueue[Job | None]] = []
        #: Counted on the event loop. `_quiet` is set while there are none.
        self._unfinished, self._quiet = 0, threading.Event()
        self._quiet.set()
        self.jobs_begun = 0

    def run(self, function: Callable[..., T], *args: Any) -> asyncio.Future[T]:
        future = asyncio.get_running_loop().create_future()
        self.jobs_begun += 1
        self._count(+1)
        future.add_done_callback(lambda _: self._count(-1))
        self._hand_out((future, function, args))
        return future

    @contextmanager
    def giving_way(self) -> Iterator[None]:
        """Make this thread's reads wait for the sockets' jobs.

        Python runs one thread at a time, so a move would otherwise queue behind every busy page at each of its queries.
        """
        patience = PATIENCE_SECONDS

        def wait_first(execute: Callable[..., Any], sql: str, *details: Any) -> Any:
            nonlocal patience
            # Only a plain read waits: from its BEGIN on, a transaction may hold the lock that a move needs.
            if patience > 0 and sql.startswith("SELECT") and not connection.in_atomic_block:
                began = time.monotonic()
                self._quiet.wait(patience)
                patience -= time.monotonic() - began
            return execute(sql, *details)

        with connection.execute_wrapper(wait_first):
            yield

    def _count(self, step: int) -> None:
        self._unfinished += step
        if self._unfinished:
            self._quiet.clear()
        else:
            self._quiet.set()

    @contextmanager
    def running(self) -> Iterator[None]:
        count = _COUNT[connection.vendor]
        threads = [threading.Thread(target=self._work, name="sockets", daemon=True) for _ in range(count)]
        for thread in threads:
            thread.start()
        try:
            yield
        finally:
            for _thread in threads:
                self._hand_out(None)
            for thread in threads:
                thread.join(5)

    def _hand_out(self, job: Job | None) -> None:
        with self._lock:
            if self._idle:
                self._idle.pop().put(job)
            else:
                self._waiting.append(job)

    def _ask_for_job(self, inbox: queue.SimpleQueue[Job | None]) -> None:
        with self._lock:
            if self._waiting:
                inbox.put(self._waiting.popleft())
            else:
                self._idle.append(inbox)

    def _work(self) -> None:
        inbox: queue.SimpleQueue[Job | None] = queue.SimpleQueue()
        self._ask_for_job(inbox)
        while job := inbox.get():
            future, function, args = job
            result = failure = None
            try:
                result = function(*args)
            except Exception as error:
                failure = error
                if isinstance(error, Error):
                    with suppress(Error):
                        connection.close()
            self._ask_for_job(inbox)
            with suppress(RuntimeError):  # The loop has closed.
                future.get_loop().call_soon_threadsafe(_settle, future, result, failure)
        connection.close()


def _settle(future: asyncio.Future[T], result: T, failure: Exception | None) -> None:
    if future.cancelled():
        return
    if failure:
        future.set_exception(failure)
    else:
        future.set_result(result)
