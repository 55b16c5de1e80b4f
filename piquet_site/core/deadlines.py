"""How work gets done later.

Whatever is due is a row with a deadline. Beat runs each sweep, which hands due rows to a task; the task locks,
looks again and acts. `soon` only makes that happen sooner, so a lost, late or repeated message is harmless.
"""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from celery import shared_task
from django.db import transaction

from . import broker

if TYPE_CHECKING:
    from celery import Task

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


def hand_out(task: "Task[[Any], None]", keys: Iterable[Any]) -> None:
    """Give each due row a task of its own, so that one which fails holds up no other."""
    for key in list(keys):
        task.apply_async((key,), expires=EXPIRY_SECONDS)


def soon(task: "Task[..., None]", *args: Any) -> None:
    """Run a task once this transaction commits. If the broker is away, the sweep will get to it."""
    transaction.on_commit(lambda: broker.send_later(task, args), robust=True)
