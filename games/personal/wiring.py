from accounts import registries
from games.play.stream import GAME

from . import data
from .turns import call_to_table, tell_of_start, tell_of_turn


def connect() -> None:
    GAME.listeners.extend([call_to_table, tell_of_start, tell_of_turn])
    registries.downloads["games"] = data.collect_games
    registries.downloads["texts"] = data.collect_texts
    registries.commitments["games"] = data.name_casual_games
    registries.erasers["games"] = data.erase
