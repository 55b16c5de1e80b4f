"""Each admin page lives with its subject; Django finds them here."""

from .players import admin as _players  # noqa: F401
