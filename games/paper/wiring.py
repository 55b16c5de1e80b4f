from games.play.stream import GAME

# Importing this registers its events' effects and objections.
from . import reports  # noqa: F401
from .notices import ask_to_confirm


def connect() -> None:
    GAME.listeners.append(ask_to_confirm)
