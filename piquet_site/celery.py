"""The Celery app: `celery --app piquet_site worker`, and likewise `beat`."""

import os
import time
from typing import Any

from celery import Celery, beat
from celery.signals import celeryd_after_setup

from .core.deadlines import SCHEDULE

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "piquet_site.settings")

app = Celery("piquet")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.conf.beat_schedule = SCHEDULE
# The current app is kept for each thread; the web server's threads fall back on the default.
app.set_default()
app.autodiscover_tasks()


@celeryd_after_setup.connect
def take_mail_too(instance: Any, **kwargs: Any) -> None:
    """A worker of the default queue also takes the mail's, so that a server needs no worker for mail alone."""
    from accounts.mail.tasks import QUEUE  # This module is imported before the models are loaded.

    queues = instance.app.amqp.queues
    if app.conf.task_default_queue in queues.consume_from:
        queues.select_add(QUEUE)


class MonotonicScheduler(beat.Scheduler):
    """Times the sweeps by the monotonic clock. Celery's own stops for as long as the wall clock is set back."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._due: dict[str, float] = {}

    def tick(self, *args: Any, **kwargs: Any) -> float:
        """Send the sweeps that are due, and give the seconds until the next."""
        for name, sweep in SCHEDULE.items():
            now = time.monotonic()
            if self._due.setdefault(name, now + sweep["schedule"]) <= now:
                self._due[name] = now + sweep["schedule"]
                # With no producer of its own, beat takes one from the pool, and so outlives a lost broker.
                self.apply_entry(self.schedule[name])
        return max(min(self._due.values()) - time.monotonic(), 0)
