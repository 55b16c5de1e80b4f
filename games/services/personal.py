"""A person's games and typed text, to download or to erase."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from games.eventlog.models import Text
from games.models import Game

from . import contexts, play
from .challenges import withdraw_all


def collect_games(player_ids: Sequence[str]) -> list[dict[str, Any]]:
    return [
        {
            "id": game.id,
            "players": [player.name for player in game.players],
            "rule_set": game.rule_set,
            "rated": game.rated,
            "paper": game.paper,
            "played_at": game.played_at,
            "ending": game.ending,
            "totals": [game.first_total, game.second_total],
            "winner": game.winner.name if game.winner else None,
        }
        for game in Game.objects.of(*player_ids).with_players()
    ]


def collect_texts(player_ids: Sequence[str]) -> list[str]:
    return list(Text.objects.filter(author__in=player_ids).exclude(salt="").values_list("body", flat=True))


def name_casual_games(player_id: str) -> list[str]:
    games = Game.objects.of(player_id).unfinished().filter(context=contexts.CASUAL, paper=False)
    return [_("a casual game")] if games.exists() else []


def erase(player_ids: Sequence[str]) -> None:
    """Leave no opponent waiting in a casual game, and blank what the person typed. The log still verifies."""
    for player_id in player_ids:
        withdraw_all(player_id)
    for game in Game.objects.of(*player_ids).unfinished().filter(context=contexts.CASUAL):
        leaver = game.first_id if game.first_id in player_ids else game.second_id
        if game.paper or game.status == Game.Status.WAITING:
            play.call_off(game.id, actor=leaver)
        else:
            play.resign(game.id, leaver)
    Text.objects.filter(author__in=player_ids).update(body="", salt="")
