from games.eventlog.projections import Projection
from games.play.stream import GAME, PROJECTIONS

# Importing these registers their events' effects and objections.
from . import cases, limits, rulings  # noqa: F401
from .models import Dispute, dispute_rows
from .notices import tell_of_disputes


def connect() -> None:
    """Called once when Django starts."""
    PROJECTIONS.append(Projection(Dispute, "game_id", dispute_rows))
    GAME.listeners.append(tell_of_disputes)
