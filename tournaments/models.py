"""Each model lives with its subject; Django finds them here."""

from .conduct.models import Director, Entry, OpenMatch, Tournament, Wakeup
from .leagues import models as _leagues  # noqa: F401

__all__ = ["Director", "Entry", "OpenMatch", "Tournament", "Wakeup"]
