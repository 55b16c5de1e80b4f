"""Games as a kind of stream in the log."""

from msgspec import json

from games.eventlog.projections import Projection, Rows
from games.eventlog.store import Change, Kind
from piquet_base import live

from .audit import audit
from .models import Game
from .state import GameState, begin, evolve


def _game_rows(game: GameState) -> Rows:
    setup, outcome = game.setup, game.outcome
    closing = game.closing if outcome else None
    reporter = game.sheet.reporter
    report = None if reporter is None else game.sheet.reports[reporter]
    row = {
        "first_id": setup.players[0],
        "second_id": setup.players[1],
        "rule_set": setup.terms.rule_set,
        "context": setup.context,
        "rated": setup.rated,
        "paper": setup.paper,
        "status": game.status,
        "to_move_id": None if game.turn is None else setup.players[game.turn],
        "created_at": game.created_at,
        "started_at": game.started_at,
        "played_at": game.played_at,
        "ending": outcome.ending if outcome else "",
        "winner_seat": outcome.winner if outcome else None,
        "first_total": outcome.totals[0] if outcome else None,
        "second_total": outcome.totals[1] if outcome else None,
        "value": outcome.value if outcome else None,
        "boards": json.decode(json.encode(outcome.boards)) if outcome else None,
        "closing_sequence": closing.sequence if closing else 0,
        "closing_hash": closing.hash if closing else "",
        "reported_seat": reporter,
        "reported_first": report[0] if report else None,
        "reported_second": report[1] if report else None,
        "disputed": bool(game.docket.open_cases),
        "entered_by_player": game.entered_by_player,
        "due_at": game.due_at,
        "bot_turn_since": game.since if game.bot_to_move else None,
    }
    return {game.id: row}


def _players_topics(change: Change[GameState]) -> list[str]:
    return [live.player_topic(player_id) for player_id in change.after.setup.players]


PROJECTIONS = [Projection(Game, "id", _game_rows)]
GAME = Kind("game", begin, evolve, PROJECTIONS, topics=_players_topics, audit=audit)


def result_changed(change: Change[GameState]) -> bool:
    """For listeners: the game closed, closed again with another result, or was reopened."""
    return change.after.outcome != (change.before.outcome if change.before else None)
