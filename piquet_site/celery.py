"""The Celery app: `celery --app piquet_site worker`, and likewise `beat`."""

import os
from typing import Any

from celery import Celery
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
