"""What a list of players changed in existing members' records, kept so that it can be undone."""

from collections.abc import Sequence
from typing import Any

from accounts.models import Player
from accounts.players.details import DETAIL_FIELDS
from accounts.signin.models import login_of

from .models import ListChange

#: All that a list can change.
FIELDS = ["email", "starting_rating", *DETAIL_FIELDS]


def read_fields(player: Player) -> dict[str, Any]:
    return {name: getattr(player, name) for name in FIELDS}


def note_change(import_id: str, player: Player, before: dict[str, Any]) -> ListChange:
    after = read_fields(player)
    values = {name: [before[name], after[name]] for name in FIELDS if before[name] != after[name]}
    return ListChange(import_id=import_id, player=player, values=values)


def revert_changes(import_id: str) -> None:
    """Take back what the list changed, and keep whatever has been changed since."""
    changes = ListChange.objects.filter(import_id=import_id)
    players = []
    for change in changes.select_related("player"):
        players.append(player := change.player)
        for name, (before, after) in change.values.items():
            if name != "email" or not login_of(player):  # With a login, the address is the player's own.
                setattr(player, name, _revert(getattr(player, name), before, after))
    Player.objects.bulk_update(players, FIELDS, batch_size=100)
    changes.delete()


def _revert(now: Any, before: Any, after: Any) -> Any:
    if isinstance(now, list):  # Each tag, and each further column, goes back by itself.
        return [tag for tag in now if tag in before or tag not in after]
    if isinstance(now, dict):
        cells = {key: _revert(value, before.get(key), after.get(key)) for key, value in now.items()}
        return {key: value for key, value in cells.items() if value is not None}
    return before if now == after else now


def list_changes(player_ids: Sequence[str]) -> list[dict[str, Any]]:
    return list(ListChange.objects.filter(player_id__in=player_ids).values_list("values", flat=True))


def forget_changes(player_ids: Sequence[str]) -> None:
    ListChange.objects.filter(player_id__in=player_ids).delete()
