"""A person's games and typed text, to download or to erase."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.notices.models import Kind, Notice
from accounts.notices.services import erase_earlier_names
from games.domain.events import RecordAttached
from games.domain.play import GAME
from games.eventlog import store
from games.eventlog.models import Text
from games.models import Challenge, Game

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
    _erase_from_notices(player_ids)
    Text.objects.filter(author__in=player_ids).update(body="", salt="")
    Text.objects.filter(id__in=_list_typed_records(player_ids)).update(body="", salt="")


def _erase_from_notices(player_ids: Sequence[str]) -> None:
    """Find release 1's notices of the person's games, challenges and pairings, by its keys and addresses."""
    games = list(Game.objects.of(*player_ids).values_list("id", "context", "first", "second"))
    challenges = Challenge.objects.filter(Q(challenger__in=player_ids) | Q(opponent__in=player_ids))
    addresses = {f"/games/{game[0]}/{page}" for game in games for page in ("", "disputes/")}
    keys = {
        f"challenge:{key}{end}" for key in challenges.values_list("id", flat=True) for end in ("", ":answer")
    }
    met = {(context, player) for _game, context, *players in games for player in players}

    def is_about_them(notice: Notice) -> bool:
        if notice.kind != Kind.PAIRING:
            return notice.url in addresses or notice.key in keys
        lacks_opponent = ": you play " in notice.values["text"] and not notice.values["mentions"]
        return lacks_opponent and (notice.key.rpartition(":")[0], notice.player_id) in met

    erase_earlier_names(player_ids, is_about_them)


def _list_typed_records(player_ids: Sequence[str]) -> list[str]:
    """List the texts attached to the person's paper games. They name both players, whoever typed them."""
    games = Game._base_manager.filter(Q(first__in=player_ids) | Q(second__in=player_ids), paper=True)
    return [attached.record.id for _recorded, attached in store.find_events(GAME, games, RecordAttached)]
