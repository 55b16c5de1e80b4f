"""Moving a login to another record, which is how a record with games still to play gets its player."""

from django.utils import timezone

from accounts.notices.models import Notice
from accounts.players.models import Player
from accounts.signin.models import User, note_handover

from .models import Claim


def move_login_to(own: Player, record: Player) -> None:
    """Merge a member's own record into one without a login. Seats go by id, so the login must move to keep them."""
    own.aliases.update(merged_into=record, came_with=own)
    own.merged_into, own.came_with = record, own
    _move_login(own, record)


def undo_login_move(own: Player, record: Player) -> None:
    """Undo `move_login_to`."""
    Player.objects.filter(came_with=own).exclude(id=own.id).update(merged_into=own, came_with=None)
    _move_login(record, own)


def _move_login(old: Player, new: Player) -> None:
    """Give the login to another player. The caller saves both."""
    User.objects.filter(player=old).update(player=new)
    note_handover(new.id)
    old.email, new.email = new.email, old.email
    new.time_zone, new.unwanted_mail = old.time_zone, old.unwanted_mail
    # A link that would have made a login must not turn into one that sets this login's password.
    for player in (old, new):
        player.links.filter(used_at=None).update(expires_at=timezone.now())
    old.links.update(player=new)
    Notice.objects.filter(player=old).exclude(key__in=new.notices.values("key")).update(player=new)
    Claim.objects.filter(record=new).delete()
    old.claims.update(claimant=new)
