from django.utils.translation import gettext as _

from accounts.notices.account import Renamed
from accounts.notices.services import notify_of_account
from accounts.signin.access import require_may_manage
from accounts.signin.models import User, login_of
from piquet_site.core.errors import Conflict, Refusal
from piquet_site.core.names import clean_name
from piquet_site.core.transactions import writing

from .models import NAME_LENGTH, Player, Status


def rename_player(by: User, player: Player, name: str, *, was: str, as_director: bool = False) -> None:
    """Change the name that `by` saw as `was`. A member whom somebody else renames is told.

    `as_director` says that `by` directs an event of the player's, and so may correct a record without a login.
    """
    name = clean_name(name)
    if not 0 < len(name) <= NAME_LENGTH:
        raise Refusal("bad-name", _("A name has from 1 to %(most)s characters.") % {"most": NAME_LENGTH})
    with writing(lock="membership"):
        player.refresh_from_db()
        is_own = player.id == by.player_id
        is_guest = not (
            login_of(player) or player.bot or player.merged_into_id or player.status == Status.ERASED
        )
        if not (is_own or (as_director and is_guest)):
            require_may_manage(by, player)
        if player.name == name:
            return
        if player.name != clean_name(was):
            raise Conflict(
                "renamed", _("This player has meanwhile been renamed %(name)s.") % {"name": player}
            )
        player.name = name
        player.save(update_fields=["name"])
        if not is_own:
            notify_of_account(player, Renamed(by.player_id))
