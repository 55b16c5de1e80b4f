"""Computer players. Each gets its seat's view, on its turn, and nothing else."""

import random
from collections.abc import Callable
from typing import TypeAlias

from games.engine import Move, View

from . import club, expert, random_player

Bot: TypeAlias = Callable[[View, random.Random], Move]

BOTS: dict[str, Bot] = {
    "random": random_player.choose_move,
    "club": club.choose_move,
    "expert": expert.choose_move,
}
#: Those whose move can take as long as a second.
THINKERS = frozenset({"expert"})

__all__ = ["BOTS", "THINKERS", "Bot"]
