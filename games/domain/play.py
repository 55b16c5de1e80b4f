"""What each event does to a game. Pure."""

from games.eventlog.streams import Change, StreamType

# Importing these registers their events' effects and checks.
from . import hearings, paper, ruling_limits, rulings  # noqa: F401
from .state import GameState, begin, evolve

GAME = StreamType("game", begin, evolve)


def result_changed(change: Change[GameState]) -> bool:
    """For listeners: the game closed, closed again with another result, or was reopened."""
    return change.after.outcome != (change.before.outcome if change.before else None)
