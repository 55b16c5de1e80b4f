"""The context of a game's page. Of the game's cards it sees only the visitor's `TableView`."""

from typing import Any

import msgspec
from django.urls import reverse

from accounts.models import Player
from accounts.players.services import players_by_id
from games import labels
from games.domain.events import GameCreated
from games.domain.outcome import Outcome
from games.domain.play import GAME
from games.domain.state import GameState
from games.labels.phrasebook import write_phrasebook
from games.services import contexts
from games.services.seats import TableView

from .notes import stamp_notes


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
        "is_practice": bool(setup.pack),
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


def table_context(
    game: GameState, table: TableView, players: tuple[Player, Player], csrf_token: str
) -> dict[str, Any]:
    """What an online game's page adds. `boot` is read by `games/table/live.js`."""
    rules = game.cards.rules
    return {
        "seated": table.seat is not None,
        "worth": table.outcome and labels.describe_value(rules, table.outcome.value),
        "phrasebook": write_phrasebook(rules),
        "boot": {
            "view": msgspec.to_builtins(table),
            "notes": stamp_notes(game),
            "names": [player.name for player in players],
            "bots": [bool(player.bot) for player in players],
            "isQuick": table.terms.is_quick,
            "isDuplicate": bool(game.setup.board_set),
            "sitUrl": reverse("game-sit", args=[game.id]),
            "auditUrl": reverse("game-audit", args=[game.id]),
            "csrfToken": csrf_token,
        },
    }
