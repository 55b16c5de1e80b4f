"""How work gets done later.

Whatever is due is a row with a deadline. Beat runs each sweep, which hands due rows to a task or takes them
itself; the work locks, looks again and acts. `soon` only makes that happen sooner, so a lost, late or repeated
message is harmless.
"""

import logging
import threading
from collections.abc import Callable, Iterable
from functools import wraps
from typing import TYPE_CHECKING, Any

from celery import shared_task
from django.db import OperationalError, transaction

from . import broker

if TYPE_CHECKING:
    from celery import Task

logger = logging.getLogger(__name__)

#: Beat's schedule, filled in as each app's tasks are imported.
SCHEDULE: dict[str, dict[str, Any]] = {}

# A row that is still due is handed out again, so stale messages can be dropped rather than pile up.
EXPIRY_SECONDS = 10


def sweep(*, every: float) -> Callable[[Callable[[], None]], "Task[[], None]"]:
    """Make a function a task that beat runs every so many seconds."""

    def register(function: Callable[[], None]) -> "Task[[], None]":
        name = f"{function.__module__}.{function.__name__}"
        SCHEDULE[name] = {
            "task": name,
            "schedule": every,
            "options": {"expires": max(every, EXPIRY_SECONDS)},
        }
        return shared_task(name=name)(function)

    return register


def one_at_a_time(function: Callable[[], None]) -> Callable[[], None]:
    """For a sweep that does long work itself: skip a beat that comes while this process is still at the last."""
    running = threading.Lock()

    @wraps(function)
    def run() -> None:
        if running.acquire(blocking=False):
            try:
                function()
            finally:
                running.release()

    return run


def hand_out(task: "Task[[Any], None]", keys: Iterable[Any]) -> None:
    """Give each due row a task of its own, so that one which fails holds up no other."""
    for key in list(keys):
        task.apply_async((key,), expires=EXPIRY_SECONDS)


def run_for_each(function: Callable[[Any], None], keys: Iterable[Any]) -> None:
    """Call a function for each row in turn, on this thread. One that fails is logged, and the rest go on."""
    for key in list(keys):
        try:
            function(key)
        except OperationalError:
            raise  # The database is away, so all must be tried again.
        except Exception:
            logger.exception("%s failed for %s.", function.__name__, key)


def soon(task: "Task[..., None]", *args: Any) -> None:
    """Run a task once this transaction commits. If the broker is away, the sweep will get to it."""
    transaction.on_commit(lambda: broker.send_later(task, args), robust=True)
