"""A notice as a mail, and the link in it that stops such mail."""

from typing import NamedTuple

from django.core import signing
from django.urls import reverse
from django.utils import translation
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from accounts.club.models import Club
from accounts.languages.choice import mail_language
from accounts.players.models import Player, Status
from piquet_site.core.errors import NotFound
from piquet_site.core.network import absolute_url

from .models import Kind, Notice
from .wording import word_notices

OPTIONAL_KINDS = [kind for kind in Kind if kind != Kind.ACCOUNT]
_SALT = "stop-mail"


class Letter(NamedTuple):
    subject: str
    body: str
    #: Where the reader can stop such mail.
    stop_url: str = ""


def wants_mail(player: Player, kind: str) -> bool:
    if kind == Kind.ACCOUNT:
        return bool(player.email)
    return bool(player.email) and player.status == Status.MEMBER and kind not in player.unwanted_mail


def word_letter(notice: Notice, club: Club) -> Letter:
    stop_url = absolute_url(reverse("stop-mail", args=[signing.Signer(salt=_SALT).sign(notice.player_id)]))
    with translation.override(mail_language(notice.player, club)):
        word_notices([notice], notice.player)
        signature = f"-- \n{club.name}\n" + _("To stop these mails: %(url)s") % {"url": stop_url}
    paragraphs = [notice.text, absolute_url(notice.url) if notice.url else "", signature]
    return Letter(
        Truncator(notice.headline).chars(100), "\n\n".join(filter(None, paragraphs)) + "\n", stop_url
    )


def reader_of(token: str) -> Player:
    """The player to whom a link that stops mail was sent."""
    try:
        return Player.objects.get(id=signing.Signer(salt=_SALT).unsign(token))
    except (signing.BadSignature, Player.DoesNotExist) as error:
        raise NotFound(
            "bad-link", _("This link is incomplete. Copy the whole of it from the mail.")
        ) from error
