"""Computer players' turns."""

import random
from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from games import engine
from games.bots import BOTS, THINKERS
from games.domain.moves import Move
from games.domain.play import GAME
from games.domain.state import GameState
from games.eventlog import store
from piquet_site.core import thinking

from .play import append_move, check_clock, secret_of


def pause_before_moving(game: GameState) -> timedelta:
    """Pause long enough for a person to follow, and not at all when two programs play."""
    return timedelta(seconds=0 if all(game.setup.bots) else settings.PIQUET_BOT_PAUSE)


def play_computer_turns(game_id: str) -> None:
    """Make the moves of computer players that answer at once."""
    with store.write(GAME, game_id) as writer:
        check_clock(writer)
        secret = ""
        while (game := writer.state).bot_to_move not in THINKERS:
            if (seat := _find_due_seat(game, writer.now)) is None:
                break
            secret = secret or secret_of(game)
            move = BOTS[game.bot_to_move](engine.view(game.cards, seat), _make_random(game, secret))
            append_move(writer, seat, Move.of(move), number=game.number)


def think_and_move(game_id: str) -> None:
    """Make one move of a computer player that takes its time. Nothing is locked while it thinks."""
    game = store.load(GAME, game_id)
    if (seat := _find_due_seat(game, timezone.now())) is None:
        return
    chance = _make_random(game, secret_of(game))
    move = thinking.children.compute(BOTS[game.bot_to_move], engine.view(game.cards, seat), chance)
    with store.write(GAME, game_id) as writer:
        check_clock(writer)
        latest = writer.state
        # A resignation, a dispute or a ruling may have come meanwhile.
        if (latest.turn, latest.number, latest.cards) == (seat, game.number, game.cards):
            append_move(writer, seat, Move.of(move), number=game.number)


def _find_due_seat(game: GameState, now: datetime) -> engine.Seat | None:
    # A turn that began in the future began before the clock was set back.
    is_pausing = game.since <= now < game.since + pause_before_moving(game)
    return game.turn if game.bot_to_move and not is_pausing else None


def _make_random(game: GameState, secret: str) -> random.Random:
    """Seed from the game's secret, so that a simulation repeats and an opponent cannot predict it."""
    return random.Random(f"{secret} {game.number}")
