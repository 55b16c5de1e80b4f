"""Making a link for each member who has no login, and mailing those that can be mailed."""

from collections.abc import Collection
from dataclasses import dataclass

from django.utils import translation
from django.utils.translation import gettext as _

from accounts.club.models import Club, current_club
from accounts.languages.choice import mail_language
from accounts.mail.models import Mail
from accounts.mail.services import can_send_mail, queue_mail
from accounts.players.models import Player, PlayerQuerySet
from accounts.signin.access import require_organiser
from accounts.signin.models import User, login_of
from piquet_site.core.errors import Conflict, Refusal
from piquet_site.core.network import absolute_url, is_on_laptop
from piquet_site.core.transactions import writing

from .services import LIFETIME, issue_link

#: Each is checked for hidden cards while the database is locked, and may be drawn as a QR code.
MOST_AT_ONCE = 200


@dataclass(frozen=True)
class Invitation:
    """Has one of: the link to hand over, the address that it was mailed to, or why none was made."""

    player: Player
    url: str = ""
    mailed_to: str = ""
    refusal: str = ""


def list_without_login() -> PlayerQuerySet:
    return Player.objects.members().active().filter(user=None)


def invite_everybody(
    organiser: User, *, by_mail: bool, players: Collection[str] | None = None
) -> list[Invitation]:
    """Invite these players, or all. A link that is mailed is not shown, so that only its player has it."""
    require_organiser(organiser)
    if by_mail and not can_send_mail():
        raise Conflict("no-mail", _("This club has no mail server, so the links can only be printed."))
    # The lock that signing up takes. A link for somebody who had just made a login would set its password.
    with writing(lock="links"):
        asked = list_without_login() if players is None else Player.objects.filter(id__in=players)
        found = list(asked.select_related("user")[: MOST_AT_ONCE + 1])
        if len(found) > MOST_AT_ONCE:
            raise Refusal(
                "too-many", _("Invite at most %(most)s players at a time.") % {"most": MOST_AT_ONCE}
            )
        if players is not None and len(found) < len(set(players)):
            raise Refusal("no-such-player", _("One of these players does not exist."))
        club = current_club()
        return [_invite(organiser, player, club, by_mail) for player in found]


def _invite(organiser: User, player: Player, club: Club, by_mail: bool) -> Invitation:
    if login_of(player):
        return Invitation(player, refusal=_("%(name)s has a login already.") % {"name": player})
    try:
        url = absolute_url(issue_link(organiser, player))
    except Refusal as refusal:
        return Invitation(player, refusal=refusal.message)
    if not (by_mail and player.email):
        return Invitation(player, url)
    with translation.override(mail_language(player, club)):
        queue_mail([_word_invitation(organiser.player, player, club, url)])
    return Invitation(player, mailed_to=player.email)


def _word_invitation(organiser: Player, player: Player, club: Club, url: str) -> Mail:
    words = {"name": player, "organiser": organiser, "club": club, "url": url, "days": LIFETIME.days}
    body = _(
        "Dear %(name)s,\n\n"
        "%(organiser)s invites you to make a login at %(club)s. With it you can play online, enter events and "
        "report your results. Your games and rating stay yours.\n\n"
        "%(url)s\n\n"
        "The link works once, within %(days)s days. It is for you alone, so do not pass it on.\n"
    )
    if is_on_laptop():
        where = _("It does not work from home. Open it at the club, on the same wifi as the club's computer.")
        body += f"{where}\n"
    return Mail(to=player.email, subject=_("Your login at %(club)s") % words, body=body % words)
