"""An organiser adds a player, or changes a record."""

from typing import Any

from django.utils.translation import gettext as _

from accounts.notices.account import Renamed
from accounts.notices.services import notify_of_account
from accounts.ratings.services import request_update
from accounts.signin.access import require_may_manage, require_organiser
from accounts.signin.models import User, login_of
from piquet_site.core.edits import pick_changes
from piquet_site.core.errors import Refusal
from piquet_site.core.names import plain_name
from piquet_site.core.transactions import writing

from .details import DETAIL_FIELDS, set_details
from .models import Player

EDITED_FIELDS = ["name", "email", "starting_rating", *DETAIL_FIELDS]


def read_record(player: Player) -> dict[str, Any]:
    return {name: getattr(player, name) for name in EDITED_FIELDS}


def add_player(by: User, **values: Any) -> Player:
    require_organiser(by)
    player = _fill(Player(), values)
    player.save()
    return player


def list_namesakes(player: Player) -> list[str]:
    """List the ids of the other records that have this name, apart from case and accents."""
    others = Player.objects.people().listed().exclude(id=player.main_id).values_list("id", "name")
    own = plain_name(player.name)
    return [other for other, name in others if plain_name(name) == own]


def change_player(by: User, player: Player, *, seen: str = "", **values: Any) -> None:
    """Save the values that are given. A member whom somebody else renames is told."""
    with writing(lock="membership"):
        player.refresh_from_db()
        require_organiser(by)
        if player.id != by.player_id:
            require_may_manage(by, player)
        now = read_record(player)
        cleaned = read_record(_fill(Player(**now), values))
        asked = {name: new for name, new in cleaned.items() if name in values or new != now[name]}
        changes = pick_changes(seen, now, asked)
        # A member's address gets the warnings about what organisers do, so only the member may change it.
        if "email" in changes and login_of(player):
            text = _("A member who has a login changes their own address, in Settings.")
            raise Refusal("own-address", text, fields={"email": [text]})
        _fill(player, changes).save(update_fields=list(changes))
        if "name" in changes and by.player_id != player.id:
            notify_of_account(player, Renamed(by.player_id))
        if "starting_rating" in changes:
            request_update()


def _fill(player: Player, values: dict[str, Any]) -> Player:
    set_details(player, **{name: values[name] for name in DETAIL_FIELDS if name in values})
    for name in values.keys() - DETAIL_FIELDS:
        setattr(player, name, values[name])
    return player
