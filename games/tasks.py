"""Each task lives with its subject; Celery finds them here."""

from .disputes import tasks as _disputes  # noqa: F401
from .play import tasks as _play  # noqa: F401
