from django.utils.translation import gettext as _

from accounts.players.models import Player
from piquet_site.core.errors import Conflict
from piquet_site.core.transactions import writing

from .access import require_may_manage, require_owner
from .models import User, note_handover


def set_role(owner: User, player: Player, role: str) -> None:
    """Let an owner set any role but their own, so that the club always keeps an owner."""
    with writing(lock="membership"):
        owner.refresh_from_db()  # Two owners may be demoting each other.
        require_owner(owner)
        require_may_manage(owner, player)
        logins = User.objects.filter(player=player)
        if not logins.exists():
            raise Conflict(
                "no-login", _("%(name)s has no login. Make a link for them first.") % {"name": player}
            )
        if logins.exclude(role=role).update(role=role):
            note_handover(player.id)
