"""Each admin page lives with its subject; Django finds them here."""

from .disputes import admin as _disputes  # noqa: F401
from .play import admin as _play  # noqa: F401
