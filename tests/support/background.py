"""Celery's work and other people's requests, under a test's control."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

from django.db import connection
from django.utils import timezone

from games.eventlog import maintenance
from games.models import StoredEvent
from piquet_site.celery import app
from piquet_site.core import broker, deadlines, uptime
from piquet_site.core.deadlines import SCHEDULE
from piquet_site.core.models import Uptime

#: How often a condition is looked at.
POLL_SECONDS = 0.05


def run_sweeps():
    """Run every sweep, and the tasks that it hands out, until the log stops growing."""
    app.autodiscover_tasks(force=True)
    # Or the sender would run what it still holds on the spot, in its own thread, and keep a connection.
    broker._waiting.join()
    app.conf.update(CELERY_TASK_ALWAYS_EAGER=True, CELERY_TASK_EAGER_PROPAGATES=True)
    try:
        before = None
        # Tasks that are run on the spot must be run in this thread.
        with (
            mock.patch.object(broker, "send_later", lambda task, args: task.apply(args)),
            mock.patch.object(
                deadlines.logger, "exception", side_effect=AssertionError("A row's work failed.")
            ),
        ):
            for _ in at_most(10_000):
                if before == (before := StoredEvent.objects.count()):
                    break
                for name in SCHEDULE:
                    app.tasks[name].apply()
    finally:
        app.conf.update(CELERY_TASK_ALWAYS_EAGER=False, CELERY_TASK_EAGER_PROPAGATES=False)


def stay_up(time_machine, seconds):
    """Let time pass with the site answering, as if its heartbeat had come all along."""
    uptime.beat()
    time_machine.shift(seconds)
    Uptime.objects.filter(id=uptime.latest().id).update(end=timezone.now())


def at_once(*calls):
    """Start the calls together, each on its own connection. Gives each one's result or exception."""
    gate = threading.Barrier(len(calls))

    def run(call):
        try:
            gate.wait(60)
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
        time.sleep(POLL_SECONDS)
    return value


def at_most(steps):
    """For a loop that must end by itself: it fails the test if it takes more steps than these."""
    yield from range(steps)
    raise AssertionError(f"It did not end in {steps} steps.")


def assert_log_is_sound():
    """What `verify` and `rebuild --check` check."""
    for stream in maintenance.all_streams():
        maintenance.verify_stream(stream)
        assert maintenance.rebuild_stream(stream, check=True) == []
    assert list(maintenance.rebuild_rest(check=True)) == []
