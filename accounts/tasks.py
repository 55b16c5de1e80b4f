"""Each task lives with its subject; Celery finds them here."""

from .mail import tasks as _mail  # noqa: F401
from .ratings import tasks as _ratings  # noqa: F401
