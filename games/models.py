"""Each model lives with its subject; Django finds them here."""

from .challenges import models as _challenges  # noqa: F401
from .disputes import models as _disputes  # noqa: F401
from .eventlog.models import StoredEvent, Text
from .play.models import Game, Seed
from .review import models as _review  # noqa: F401

__all__ = ["Game", "Seed", "StoredEvent", "Text"]
