"""A real Celery worker and beat, as threads of this process."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from celery import beat
from celery.worker import state

from piquet_site.celery import app

_THREADS = 4
_PATIENCE_SECONDS = 10


@contextmanager
def running_workers() -> Iterator[None]:
    app.loader.import_default_modules()
    consuming = threading.Event()
    worker = app.WorkController(
        pool_cls="threads",
        concurrency=_THREADS,
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
        ready_callback=lambda consumer: consuming.set(),
    )
    scheduler = beat.Service(app, max_interval=1, scheduler_cls=beat.Scheduler)
    threads = [
        threading.Thread(target=worker.start, name="celery-worker", daemon=True),
        threading.Thread(target=scheduler.start, name="celery-beat", daemon=True),
    ]
    for thread in threads:
        thread.start()
    consuming.wait(_PATIENCE_SECONDS)
    try:
        yield
    finally:
        scheduler.stop()
        # How Celery's own signal handlers ask a worker to finish its tasks and stop.
        state.should_stop = 0  # type: ignore[assignment]
        for thread in threads:
            thread.join(_PATIENCE_SECONDS)
        state.should_stop = None
