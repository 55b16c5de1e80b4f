"""Real Celery workers and beat, as threads of this process."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from celery import Celery, beat
from celery.exceptions import OperationalError
from celery.worker import state

from accounts.mail import tasks as mail
from piquet_site.celery import MonotonicScheduler, app
from piquet_site.core import thinking

_THREADS = 4
_PATIENCE_SECONDS = 10


def _make_app() -> Celery:
    """Make a Celery app for one worker, since a worker's choice of queue is kept on its app."""
    celery = Celery("piquet", set_as_current=False)
    celery.config_from_object("django.conf:settings", namespace="CELERY")
    return celery


_WORKERS = [
    (app, app.conf.task_default_queue, _THREADS),
    (_make_app(), thinking.QUEUE, thinking.THREADS),
    (_make_app(), mail.QUEUE, mail.THREADS),
]


@contextmanager
def running_workers() -> Iterator[None]:
    app.loader.import_default_modules()
    scheduler = beat.Service(app, scheduler_cls=MonotonicScheduler)
    threads = [*(_start_worker(*worker) for worker in _WORKERS), _start("celery-beat", scheduler.start)]
    try:
        yield
    finally:
        scheduler.stop()
        # How Celery's own signal handlers ask a worker to finish its tasks and stop.
        state.should_stop = 0  # type: ignore[assignment]
        with thinking.children.stopped():
            for _celery, queue, _concurrency in _WORKERS:
                _nudge(queue)
            for thread in threads:
                thread.join(_PATIENCE_SECONDS)
        state.should_stop = None


def _start_worker(celery: Celery, queue: str, concurrency: int) -> threading.Thread:
    """Start a worker on a thread, and return once it is consuming."""
    consuming = threading.Event()
    worker = celery.WorkController(
        queues=[queue],
        pool_cls="threads",
        concurrency=concurrency,
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
        ready_callback=lambda consumer: consuming.set(),
    )
    thread = _start(f"celery-{queue}", worker.start)
    consuming.wait(_PATIENCE_SECONDS)
    return thread


def _nudge(queue: str) -> None:
    """Send two empty tasks, since an idle worker waits two seconds for each of two messages before it stops."""
    with suppress(OperationalError):
        for _ in range(2):
            app.send_task("celery.accumulate", queue=queue, retry=False)


def _start(name: str, run: Callable[[], object]) -> threading.Thread:
    thread = threading.Thread(target=run, name=name, daemon=True)
    thread.start()
    return thread
