"""Moves that leave no choice, which the server makes for a player who wants that."""

from accounts.models import Player
from piquet_site.core.transactions import writing


def set_forced_moves(player_id: str, wanted: bool) -> None:
    with writing():
        Player.objects.filter(id=player_id).update(plays_forced_moves=wanted)
