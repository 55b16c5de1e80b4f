"""Forgetting a person. Their results stay under an id that no longer says who they were."""

from django.contrib.admin.models import LogEntry
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts import registries
from accounts.announcements.models import Announcement
from accounts.announcements.services import remove_announcements
from accounts.codes.models import PersonalCode
from accounts.languages.choice import in_club_language
from accounts.mail.models import Mail
from accounts.membership.models import Claim
from accounts.membership.services import changing
from accounts.notices.services import erase_notices
from accounts.players.details import set_details
from accounts.players.models import PREFERENCES, Player, Status
from accounts.signin.access import require_may_manage
from accounts.signin.models import Role, User, login_of
from piquet_site.core.errors import Conflict
from piquet_site.core.transactions import writing


def erase_account(user: User) -> None:
    with writing(lock="membership"):
        others = User.objects.filter(role=Role.OWNER, is_active=True).exclude(id=user.id)
        if user.is_owner and not others.exists():
            raise Conflict(
                "last-owner", _("You are the club's only owner. Make somebody else an owner first.")
            )
        _erase(user.player)


def erase_player(organiser: User, player: Player) -> None:
    """Erase a player who cannot do it themselves, having no login or being unable to sign in."""
    with writing(lock="membership"):
        player.refresh_from_db()
        require_may_manage(organiser, player)
        if player.merged_into_id:
            raise Conflict(
                "merged", _("Erase the record that this one is merged into, or separate them first.")
            )
        if (login := login_of(player)) and login.is_active:
            raise Conflict("has-login", _("A member who can sign in erases their own account, in Settings."))
        _erase(player)


def erase_guest(player: Player) -> None:
    """Erase a record without a login that was made by mistake. The caller checks who may do it."""
    with writing(lock="membership"):
        player.refresh_from_db()
        if login_of(player) or player.merged_into_id:
            raise Conflict("has-login", _("A member who can sign in erases their own account, in Settings."))
        _erase(player)


def decline(organiser: User, player: Player) -> None:
    with writing(lock="membership"):
        if not Player.objects.filter(id=player.id, status=Status.WAITING).exists():
            raise Conflict("not-waiting", _("%(name)s is no longer awaiting approval.") % {"name": player})
        erase_player(organiser, player)


def _erase(player: Player) -> None:
    records = [player, *player.aliases.all()]
    player_ids = [record.id for record in records]
    with in_club_language():
        anonymous = _("Former player %(id)s") % {"id": player.id[:4]}
    with changing(*records):
        for erase in registries.erasers.values():
            erase(player_ids)
        logins = User.objects.filter(player__in=records)
        about_login = Q(content_type__model="user", object_id__in=[str(login.id) for login in logins])
        LogEntry.objects.filter(about_login | Q(object_id__in=player_ids)).delete()
        logins.delete()
        erase_notices(player_ids, anonymous)
        remove_announcements(Announcement.objects.filter(author__in=records))
        Mail.objects.filter(notice=None, to__in=[record.email for record in records]).delete()
        PersonalCode.objects.filter(player__in=records).delete()
        Claim.objects.filter(Q(record__in=records) | Q(claimant__in=records)).delete()
        blank = Player()
        for record in records:
            # The starting rating stays, since other players' ratings rest on it.
            record.name, record.email, record.status = anonymous, "", Status.ERASED
            set_details(record, tags=[], is_visitor=False, phone="", notes="", columns={})
            for name in PREFERENCES:
                setattr(record, name, getattr(blank, name))
