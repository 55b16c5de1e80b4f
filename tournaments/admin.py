"""Each admin page lives with its subject; Django finds them here."""

from .desk import admin as _desk  # noqa: F401
from .leagues.web import admin as _leagues  # noqa: F401
