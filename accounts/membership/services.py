from collections.abc import Iterator
from contextlib import contextmanager

from allauth.mfa.models import Authenticator
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import registries
from accounts.notices import account as news
from accounts.notices.messages import Message
from accounts.notices.models import Notice
from accounts.notices.services import notify_of_account
from accounts.players.models import PREFERENCES, Player, Status
from accounts.ratings.services import request_update
from accounts.signin.access import require_may_manage, require_organiser, require_owner
from accounts.signin.hands import refuse_if_cards_exposed
from accounts.signin.models import User, login_of, note_handover
from piquet_site.core import live
from piquet_site.core.errors import Conflict
from piquet_site.core.transactions import writing

from .models import Claim


@contextmanager
def changing(*players: Player) -> Iterator[None]:
    """Lock membership and reload the players; then save them, with a login active only while its player is."""
    with writing(lock="membership"):
        for player in players:
            player.refresh_from_db()
        yield
        for player in players:
            player.save()
            User.objects.filter(player=player).update(is_active=player.is_active)
        live.announce(live.LOGINS)  # So that a suspension closes the player's sockets at once.


def approve(organiser: User, player: Player) -> None:
    _move(organiser, player, Status.WAITING, Status.MEMBER, news.Approved())


def suspend(organiser: User, player: Player) -> None:
    _move(organiser, player, Status.MEMBER, Status.SUSPENDED, news.Suspended())


def reinstate(organiser: User, player: Player) -> None:
    _move(organiser, player, Status.SUSPENDED, Status.MEMBER, news.Reinstated())


def _move(organiser: User, player: Player, old: Status, new: Status, message: Message) -> None:
    with changing(player):
        require_may_manage(organiser, player)
        if player.status == old:
            player.status = new
            notify_of_account(player, message)
        elif player.status != new:
            raise Conflict("status-changed", _("%(name)s's status has changed meanwhile.") % {"name": player})


def merge(organiser: User, alias: Player, main: Player) -> None:
    """Count one record's games as another's. The log is untouched, so `separate` undoes it."""
    with changing(alias, main):
        require_may_manage(organiser, alias)
        if main.id != organiser.player_id:
            require_may_manage(organiser, main)
        if problem := _obstacle_to_merging(alias, main):
            raise Conflict("cannot-merge", problem % {"alias": alias, "main": main})
        if not (unfinished := _still_to_play(alias)):
            alias.merged_into = main
            Claim.objects.filter(record=alias).delete()
            notify_of_account(main, news.Merged(organiser.player_id, alias.id))
        elif login_of(main) and alias.can_be_claimed and main.is_active:
            if also := _still_to_play(main):
                text = _("Both records have still to play, in: %(events)s. Merge when either has finished.")
                raise Conflict(
                    "still-playing", text % {"events": ", ".join(dict.fromkeys(unfinished + also))}
                )
            refuse_if_cards_exposed(organiser.player, alias)
            notify_of_account(main, news.Merged(organiser.player_id, alias.id))
            _merge_by_moving_login(main, alias)
        else:
            text = _("%(alias)s has still to play in: %(events)s. Merge afterwards, or withdraw them first.")
            raise Conflict("still-playing", text % {"alias": alias, "events": ", ".join(unfinished)})
        if not (alias.is_visitor and main.is_visitor):  # Whoever is a member by either record is one.
            (alias if main.merged_into_id else main).is_visitor = False
        request_update()


def _still_to_play(player: Player) -> list[str]:
    return [name for find in registries.commitments.values() for name in find(player.id)]


def _obstacle_to_merging(alias: Player, main: Player) -> str:
    if alias == main:
        return _("Choose two different records.")
    if alias.merged_into_id or main.merged_into_id:
        return _("One of these records has been merged already.")
    if alias.aliases.exists():
        return _("Other records are merged into %(alias)s. Separate them first, or merge the other way.")
    if login_of(alias) and not login_of(main):
        return _("%(alias)s has a login and %(main)s has none, so merge the other way.")
    if alias.status == Status.SUSPENDED or main.status == Status.WAITING:
        return _("First settle whether this person is a member: approve them, or lift the suspension.")
    return ""


def separate(organiser: User, alias: Player) -> None:
    with writing(lock="membership"):
        alias.refresh_from_db()
        require_may_manage(organiser, alias)
        if (main := alias.merged_into) is None:
            return
        with changing(alias, main):
            if alias.came_with_id == alias.id:
                if main.id != organiser.player_id:
                    require_may_manage(organiser, main)
                _undo_login_move(alias, main)
                alias.status, main.status = main.status, alias.status  # A suspension follows the person.
            alias.merged_into = alias.came_with = None
            # Either login has shed a record, and with it what that record may not see.
            for player in (alias, main):
                note_handover(player.id)
            request_update()


def claim(user: User, record: Player) -> None:
    if not record.can_be_claimed:
        raise Conflict("cannot-claim", _("That record cannot be claimed. Ask an organiser."))
    Claim.objects.get_or_create(record=record, claimant=user.player)


def grant_claim(organiser: User, claim: Claim) -> None:
    with writing():
        if not claim.record.can_be_claimed:
            raise Conflict("cannot-claim", _("Somebody else has taken up that record meanwhile."))
        merge(organiser, claim.record, claim.claimant)


def refuse_claim(organiser: User, claim: Claim) -> None:
    require_organiser(organiser)
    with writing():
        notify_of_account(claim.claimant, news.ClaimRefused(claim.record_id))
        claim.delete()


def remove_second_factor(owner: User, player: Player) -> None:
    """Remove a lost second factor. Only an owner may, so that an organiser's link cannot open such an account."""
    require_owner(owner)
    require_may_manage(owner, player)
    refuse_if_cards_exposed(owner.player, player)
    with writing():
        if Authenticator.objects.filter(user__player=player).delete()[0]:
            notify_of_account(player, news.SecondFactorRemoved(owner.player_id))


def _merge_by_moving_login(own: Player, record: Player) -> None:
    """Merge a member's own record into one without a login. Seats go by id, so the login must move to keep them."""
    own.aliases.update(merged_into=record, came_with=own)
    own.merged_into, own.came_with = record, own
    _move_login(own, record)


def _undo_login_move(own: Player, record: Player) -> None:
    """Undo `_merge_by_moving_login`."""
    Player.objects.filter(came_with=own).exclude(id=own.id).update(merged_into=own, came_with=None)
    _move_login(record, own)


def _move_login(old: Player, new: Player) -> None:
    """Give the login to another player. The caller saves both."""
    User.objects.filter(player=old).update(player=new)
    note_handover(new.id)
    old.email, new.email = new.email, old.email
    for name in PREFERENCES:
        setattr(new, name, getattr(old, name))
    # A link that would have made a login must not turn into one that sets this login's password.
    for player in (old, new):
        player.links.filter(used_at=None).update(expires_at=timezone.now())
    old.links.update(player=new)
    Notice.objects.filter(player=old).exclude(key__in=new.notices.values("key")).update(player=new)
    Claim.objects.filter(record=new).delete()
    old.claims.update(claimant=new)
