"""Computer players' turns."""

import random
from datetime import timedelta

from django.conf import settings

from games import engine
from games.bots import BOTS

from .flow import carry_on, secret_of, write_game
from .moves import Move
from .services import append_move
from .state import GameState


def pause_before_moving(game: GameState) -> timedelta:
    """Long enough for a person to follow; nothing when two programs play."""
    return timedelta(seconds=0 if all(game.setup.bots) else settings.PIQUET_BOT_PAUSE)


def play_computer_turns(game_id: str) -> None:
    with write_game(game_id) as writer:
        secret = ""
        while (seat := (game := writer.state).turn) is not None and game.bot_to_move:
            if writer.now < game.since + pause_before_moving(game):
                break
            secret = secret or secret_of(game)
            # Seeded, so that a simulation repeats; from the secret, so that an opponent cannot predict it.
            chance = random.Random(f"{secret} {game.number}")
            append_move(writer, seat, Move.of(BOTS[game.bot_to_move](engine.view(game.cards, seat), chance)))
            carry_on(writer)
