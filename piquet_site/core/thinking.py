"""Long computation, kept out of the way of everything else.

Its tasks have a queue and a worker of their own, and compute in child processes, since one busy thread would slow
every other in its process. A sweep finds the work, so a lost task is simply run again.
"""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

from django.core.cache import cache

if TYPE_CHECKING:
    from celery import Task

P = ParamSpec("P")
T = TypeVar("T")

QUEUE = "thinking"
#: How many tasks a worker runs at once.
THREADS = 2
#: How long a task may take, its wait in the queue included, before it counts as lost.
PATIENCE_SECONDS = 20
_NICENESS, _LOWEST_PRIORITY = 5, 19
# After giving way. More urgent work is likely to follow, as in a game against the expert.
_REST_SECONDS = 30


def ask(task: "Task[..., None]", subject: str, *args: Any) -> None:
    """Queue a task, unless one on this subject is queued or running. The task must be `attending_to` it."""
    if cache.add(f"thinking:{subject}", True, PATIENCE_SECONDS):
        task.apply_async(args, queue=QUEUE, expires=PATIENCE_SECONDS)


@contextmanager
def attending_to(subject: str) -> Iterator[None]:
    """Release the subject when the task ends. A task that fails keeps it, so that it is not retried at once."""
    with suppress(Interrupted):
        yield
    cache.delete(f"thinking:{subject}")


class Interrupted(Exception):
    """The worker is stopping, or the work has given way to more urgent work."""


class _Children:
    """Processes that start when first needed, and again if one dies."""

    def __init__(self, count: int, niceness: int) -> None:
        self._count, self._niceness = count, niceness
        self._lock = threading.Lock()
        self._pool: ProcessPoolExecutor | None = None
        self._stopping = False

    def _compute(self, work: Callable[[], T], wait: Callable[[Future[T]], T]) -> T:
        try:
            with self._lock:
                if self._stopping:
                    raise Interrupted
                spawn = multiprocessing.get_context("spawn")
                pool = self._pool or ProcessPoolExecutor(self._count, spawn, _start_child, (self._niceness,))
                self._pool = pool
                answer = pool.submit(work)
            return wait(answer)
        except BrokenProcessPool as error:
            with self._lock:
                if self._pool is pool:
                    self._pool = None
            if self._stopping:
                raise Interrupted from error
            raise

    @contextmanager
    def _closed(self) -> Iterator[ProcessPoolExecutor | None]:
        """Start nothing inside this block, and give up the pool."""
        with self._lock:
            self._stopping, pool, self._pool = True, self._pool, None
        try:
            yield pool
        finally:
            self._stopping = False


class _Urgent(_Children):
    """For work that somebody is waiting for."""

    def compute(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Call a pure function in a child process, and wait for its answer."""
        with spare_time.giving_way():
            return self._compute(partial(function, *args, **kwargs), Future.result)

    @contextmanager
    def stopped(self) -> Iterator[None]:
        """Stop all running computations, those in spare time too, and start no others inside this block."""
        with self._closed() as urgent, spare_time._closed() as spare:
            if urgent or spare:
                for child in multiprocessing.active_children():
                    child.terminate()
            for pool in filter(None, (urgent, spare)):
                pool.shutdown()
            yield


class _SpareTime(_Children):
    """For work that nobody is waiting for: one piece at a time, which gives up its thread to any urgent work."""

    def __init__(self) -> None:
        super().__init__(1, _LOWEST_PRIORITY)
        self._changed = threading.Condition()
        self._urgent = 0
        self._running = self._gave_way = False
        self._resting_until = 0.0

    def compute(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Call a pure function in a child process, or raise `Interrupted` as soon as it is in the way."""
        with self._changed:
            if self._urgent or self._running or time.monotonic() < self._resting_until:
                raise Interrupted
            self._running, self._gave_way = True, False
        try:
            return self._compute(partial(function, *args, **kwargs), self._wait)
        finally:
            self._running = False

    @contextmanager
    def giving_way(self) -> Iterator[None]:
        with self._changed:
            self._urgent += 1
            self._gave_way = True
            self._changed.notify_all()
        try:
            yield
        finally:
            with self._changed:
                self._urgent -= 1

    def _wait(self, answer: Future[T]) -> T:
        answer.add_done_callback(self._wake)
        with self._changed:
            self._changed.wait_for(lambda: answer.done() or self._gave_way)
            if not answer.done():
                # The child finishes unheard, which is cheaper than starting another.
                self._resting_until = time.monotonic() + _REST_SECONDS
                raise Interrupted
        return answer.result()

    def _wake(self, _answer: object) -> None:
        with self._changed:
            self._changed.notify_all()


children = _Urgent(THREADS, _NICENESS)
spare_time = _SpareTime()


def _start_child(niceness: int) -> None:
    # Ctrl-C reaches every process of the terminal; it is for the parent to end this one.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
