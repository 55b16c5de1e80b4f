"""The Celery app: `celery --app piquet_site worker`, and likewise `beat`."""

import os

from celery import Celery

from piquet_base.deadlines import SCHEDULE

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "piquet_site.settings")

app = Celery("piquet")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.conf.beat_schedule = SCHEDULE
# The current app is kept for each thread; the web server's threads fall back on the default.
app.set_default()
app.autodiscover_tasks()
