"""Sitting down before the first deal."""

from datetime import datetime, timedelta

from msgspec.structs import replace

from games.engine import Seat
from games.engine.cards import put

from . import events as e
from . import shuffle
from .guards import expect, require_seat
from .state import GameState

#: The least time that a player has to come back once the opponent has come, unless the game allows less to appear.
RETURN_WITHIN_SECONDS = 300


def check_sitting(game: GameState, event: e.SeatReady | e.Returned, actor: str, at: datetime) -> None:
    require_seat(game, event.seat, actor)
    expect(game.status == "waiting" and not game.is_overdue(at), "the game was not waiting for its players")
    if isinstance(event, e.Returned):
        expect(event.seat in game.left_table, "the player had not left")
    else:
        expect(not game.entropy[event.seat], "a seat's randomness must come once")
        expect(shuffle.is_entropy(event.entropy), "a seat's randomness is not letters and digits")


def clear_seats(game: GameState, at: datetime) -> GameState:
    game = replace(game, entropy=("", ""), ready_at=None, left_table=frozenset(), seats_to_notify=frozenset())
    return game.waiting_from(at)


def sit_down(game: GameState, event: e.SeatReady | e.Returned, at: datetime) -> GameState:
    if isinstance(event, e.Returned):
        game = replace(game, left_table=game.left_table - {event.seat})
    else:
        game = replace(game, entropy=put(game.entropy, event.seat, event.entropy))
    if all(game.ready):
        return replace(game, ready_at=None, seats_to_notify=frozenset({1 - event.seat}))
    return replace(game, ready_at=at if event.expires else None)


def leave_table(game: GameState, seat: Seat, at: datetime) -> GameState:
    # The opponent may have come at the last moment, and this player was there first.
    used = timedelta(seconds=max((game.setup.appear_within or 0) - RETURN_WITHIN_SECONDS, 0))
    since = max(game.since, at - used)
    return replace(game, left_table=game.left_table | {seat}, ready_at=None, since=since)
