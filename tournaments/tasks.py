"""Each task lives with its subject; Celery finds them here."""

from .conduct import tasks as _conduct  # noqa: F401
from .leagues import tasks as _leagues  # noqa: F401
