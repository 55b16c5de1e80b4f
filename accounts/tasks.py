"""Each task lives with its subject; Celery finds them here."""

from .mail import tasks as _mail  # noqa: F401
