"""Each task lives with its subject; Celery finds them here."""

from .play import tasks as _play  # noqa: F401
from .review import tasks as _review  # noqa: F401
