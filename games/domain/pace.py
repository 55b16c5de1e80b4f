"""When the server makes a move that leaves no choice.

A move made at once would tell the opponent that there was no choice: a single card of the suit, or nothing to call.
So it takes about as long as the same player has lately taken over moves of their own.
"""

import random
from collections.abc import Sequence
from datetime import timedelta
from itertools import pairwise

from games import engine
from games.eventlog.events import Recorded

from .events import Moved
from .moves import Move
from .state import GameState

#: Begins the request key of a move that the server made. No client's key has a colon.
KEY_PREFIX = "forced:"
_RECENT = 12
#: Seconds: an ordinary move at a quick table, the least that is human, and the most that is polite.
_USUAL, _LEAST, _MOST = 2.0, 0.5, 12 * 3600


def find_forced_move(game: GameState) -> Move | None:
    action = None if game.turn is None else engine.forced_move(game.cards)
    return Move.of(action) if action else None


def find_usual_lag(game: GameState, seat: engine.Seat) -> timedelta:
    """Give the network's delay on the seat's last own move. A clock that was charged in full would be a sign."""
    own = (
        moved.lag_ms
        for (mover, key), moved in reversed(game.requests.items())
        if mover == seat and not key.startswith(KEY_PREFIX)
    )
    return timedelta(milliseconds=next(own, 0))


def choose_delay(game: GameState, history: Sequence[Recorded], chance: random.Random) -> timedelta:
    """Choose how long after its turn began the seat on turn makes its forced move."""
    seat, move, deal = game.turn, find_forced_move(game), game.cards.deal
    if seat is None or move is None or deal is None:
        raise ValueError("no move is forced")
    if any(game.setup.bots) or len(deal.hands[seat]) == 1:  # Nobody can learn anything.
        return timedelta(seconds=_LEAST)
    seconds = chance.choice(_list_own_times(game, history, seat, move) or [_USUAL])
    seconds = (seconds if seconds > _LEAST else 2 * _LEAST) * chance.lognormvariate(0, 0.35)
    # The bounds are blurred too, or landing exactly on one would be a sign.
    most = _find_most_seconds(game, seat) * chance.uniform(0.5, 1)
    return timedelta(seconds=min(max(seconds, _LEAST * chance.uniform(1, 1.5)), most))


def _list_own_times(
    game: GameState, history: Sequence[Recorded], seat: engine.Seat, move: Move
) -> list[float]:
    """List the seconds that the seat took lately, over moves that it made itself in a like position."""
    times = []
    for before, recorded in pairwise(history):
        event = recorded.event
        if not isinstance(event, Moved) or event.seat != seat or recorded.request_key.startswith(KEY_PREFIX):
            continue
        if _classify(game, before, event.move, seat) == _classify(game, history[-1], move, seat):
            times.append((recorded.at - before.at).total_seconds())
    return times[-_RECENT:]


def _classify(game: GameState, before: Recorded, move: Move, seat: engine.Seat) -> object:
    """At a quick table the kind of move sets the pace. At a slow one, it is whether the player was there already."""
    if (clock := game.setup.terms.clock) and clock.is_slow:
        return isinstance(before.event, Moved) and before.event.seat == seat
    return move.kind


def _find_most_seconds(game: GameState, seat: engine.Seat) -> float:
    """Spend little of a clock that has to last the game."""
    clock = game.setup.terms.clock
    if clock is None or game.time_left_ms is None:
        return _MOST
    return min(game.time_left_ms[seat] / 1000 / (2 if clock.per_move else 20), _MOST)
