"""Long computation, kept out of the way of everything else.

Its tasks have a queue and a worker of their own, and compute in child processes, since one busy thread would slow
every other in its process. A sweep finds the work, so a lost task is simply run again.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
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
_NICENESS = 5


def ask(task: "Task[..., None]", subject: str, *args: Any) -> None:
    """Queue a task, unless one on this subject is queued or running. The task must be `attending_to` it."""
    if cache.add(f"thinking:{subject}", True, PATIENCE_SECONDS):
        task.apply_async(args, queue=QUEUE, expires=PATIENCE_SECONDS)


@contextmanager
def attending_to(subject: str) -> Iterator[None]:
    """Release the subject when the task ends. A task that fails keeps it, so that it is not retried at once."""
    with suppress(_Interrupted):
        yield
    cache.delete(f"thinking:{subject}")


class _Interrupted(Exception):
    """The worker is stopping."""


class _Children:
    """Processes that start when first needed, and again if one dies."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._pool: ProcessPoolExecutor | None = None
        self._stopping = False

    def compute(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Call a pure function in a child process, and wait for its answer."""
        try:
            with self._lock:
                if self._stopping:
                    raise _Interrupted
                spawn = multiprocessing.get_context("spawn")
                pool = self._pool = self._pool or ProcessPoolExecutor(THREADS, spawn, _start_child)
                answer = pool.submit(function, *args, **kwargs)
            return answer.result()
        except BrokenProcessPool as error:
            with self._lock:
                if self._pool is pool:
                    self._pool = None
            if self._stopping:
                raise _Interrupted from error
            raise

    @contextmanager
    def stopped(self) -> Iterator[None]:
        """Stop the running computations, and start no others inside this block."""
        with self._lock:
            self._stopping, pool, self._pool = True, self._pool, None
        try:
            if pool:
                for child in multiprocessing.active_children():
                    child.terminate()
                pool.shutdown()
            yield
        finally:
            self._stopping = False


children = _Children()


def _start_child() -> None:
    # Ctrl-C reaches every process of the terminal; it is for the parent to end this one.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
