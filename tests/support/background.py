"""Celery's work and other people's requests, under a test's control."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from games.eventlog import maintenance
from games.models import StoredEvent
from piquet_base.deadlines import SCHEDULE
from piquet_site.celery import app


def run_sweeps():
    """Run every sweep, and the tasks that it hands out, until the log stops growing."""
    app.autodiscover_tasks(force=True)
    app.conf.update(CELERY_TASK_ALWAYS_EAGER=True, CELERY_TASK_EAGER_PROPAGATES=True)
    try:
        before = None
        while before != (before := StoredEvent.objects.count()):
            for name in SCHEDULE:
                app.tasks[name].apply()
    finally:
        app.conf.update(CELERY_TASK_ALWAYS_EAGER=False, CELERY_TASK_EAGER_PROPAGATES=False)


def at_once(*calls):
    """Start the calls together, each on its own connection. Gives each one's result or exception."""
    gate = threading.Barrier(len(calls))

    def run(call):
        try:
            gate.wait()
            return call()
        except Exception as error:
            return error
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "It did not happen in time."
        time.sleep(0.05)
    return value


def assert_log_is_sound():
    """What `verify` and `rebuild --check` check."""
    for stream in maintenance.all_streams():
        maintenance.verify_stream(stream)
        assert maintenance.rebuild_stream(stream, check=True) == []
    assert list(maintenance.rebuild_rest(check=True)) == []
