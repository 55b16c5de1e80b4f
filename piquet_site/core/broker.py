"""Sending tasks from a thread of their own, so that a broker that is away or frozen holds up no request."""

import logging
import queue
import threading
from contextlib import suppress
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from celery import Task

logger = logging.getLogger(__name__)

# While the broker is away, later messages are dropped. The sweeps find their work.
_waiting: "queue.Queue[tuple[Task[..., None], tuple[Any, ...]]]" = queue.Queue(maxsize=1000)
_starting = threading.Lock()
_sender: threading.Thread | None = None


def send_later(task: "Task[..., None]", args: tuple[Any, ...]) -> None:
    """Queue a task to be sent, and return at once. The message may be lost."""
    global _sender
    with _starting:
        # A forked process has no threads but its own.
        if _sender is None or not _sender.is_alive():
            _sender = threading.Thread(target=_keep_sending, name="broker-sender", daemon=True)
            _sender.start()
    with suppress(queue.Full):
        _waiting.put_nowait((task, args))


def _keep_sending() -> None:
    while True:
        task, args = _waiting.get()
        try:
            task.apply_async(args, retry=False)
        except Exception as error:
            logger.warning("The broker did not take %s, so a sweep will run it: %s", task.name, error)
        finally:
            _waiting.task_done()
