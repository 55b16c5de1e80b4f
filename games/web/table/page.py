"""The context of a game's page. Of the game's cards it sees only the visitor's `TableView`."""

from dataclasses import dataclass
from typing import Any

from accounts.models import Player
from accounts.players.services import players_by_id
from games import labels
from games.domain.events import GameCreated
from games.domain.outcome import Outcome
from games.domain.play import GAME
from games.engine import Seat
from games.services import contexts
from games.services.seats import TableView

from .controls import lay_controls
from .picture import picture_context
from .story import tell_story


@dataclass(frozen=True)
class Clock:
    ms: int
    running: bool


def game_context(table: TableView, setup: GameCreated) -> dict[str, Any]:
    """What the pages of online and paper games share."""
    found = players_by_id(table.players)
    players = (found[table.players[0]], found[table.players[1]])
    names = (players[0].name, players[1].name)
    match = contexts.read_match_result(table.id, setup.context, table.outcome)
    return {
        "table": table,
        "game_id": table.id,
        "topic": GAME.stream(table.id),
        "players": players,
        "is_duplicate": bool(setup.board_set),
        "is_casual": setup.context == contexts.CASUAL,
        "origin": contexts.origin_of(setup.context, table.id),
        "result": table.outcome and labels.describe_outcome(table.outcome, names),
        "match_result": match and labels.describe_match(match, names),
        "won": table.seat is not None and _find_winner(table.outcome, match) == table.seat,
    }


def _find_winner(outcome: Outcome | None, match: Outcome | None) -> int | None:
    """In duplicate the table's own points name no winner."""
    if outcome is None or outcome.is_compared:
        return match.winner if match else None
    return outcome.winner


def table_context(table: TableView, players: tuple[Player, Player]) -> dict[str, Any]:
    view, near = table.play, table.seat or 0
    opponent, seated = players[1 - near], table.seat is not None
    return picture_context(view, players) | {
        "seated": seated,
        "opponent": opponent,
        "my_turn": seated and view.turn == near,
        "must_sit": seated and table.status == "waiting" and not table.ready[near],
        # Against a person with a clock, sitting down is a decision. A player who has made it need only be there.
        "sits_at_once": bool(opponent.bot or not table.terms.clock or table.away == near),
        "is_awaited": seated and table.status == "waiting" and table.away == near,
        "may_resign": seated and table.has_begun and table.status in ("waiting", "playing"),
        "controls": lay_controls(view, opponent.name) if seated and table.status == "playing" else None,
        "near_clock": _read_clock(table, near, players),
        "far_clock": _read_clock(table, 1 - near, players),
        "story": tell_story(view, (players[0].name, players[1].name)),
        "worth": table.outcome and labels.describe_value(view.rules, table.outcome.value),
    }


def _read_clock(table: TableView, seat: Seat, players: tuple[Player, Player]) -> Clock | None:
    if table.time_left_ms is None or players[seat].bot:
        return None
    return Clock(table.time_left_ms[seat], table.clock_is_running and table.play.turn == seat)
