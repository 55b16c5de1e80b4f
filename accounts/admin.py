"""Each admin page lives with its subject; Django finds them here."""

from .club import admin as _club  # noqa: F401
from .players import admin as _players  # noqa: F401
