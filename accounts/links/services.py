"""A link for a player with a login sets a new password; for one without, or for nobody, it signs somebody up."""

import hashlib
import secrets
from datetime import timedelta

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.notices.account import LinkMade
from accounts.notices.services import notify_of_account
from accounts.players.models import Player
from accounts.players.services import require_member
from accounts.signin.access import may_manage, require_may_manage, require_organiser
from accounts.signin.hands import refuse_if_cards_exposed
from accounts.signin.models import User, login_of, note_handover
from accounts.tokens.services import revoke_all_tokens
from piquet_site.core.errors import Conflict, NotFound
from piquet_site.core.transactions import writing

from .models import OneTimeLink

LIFETIME = timedelta(days=7)


def invite(organiser: User) -> str:
    """Make a link by which one newcomer can join, and return its path."""
    require_organiser(organiser)
    return _issue(organiser, None)


def issue_link(organiser: User, player: Player) -> str:
    """Make a link for this player in place of any earlier one, tell the player, and return its path."""
    require_may_manage(organiser, player)
    require_member(player)
    refuse_if_cards_exposed(organiser.player, player)
    with writing(lock="links"):
        player.links.filter(used_at=None).update(expires_at=timezone.now())
        notify_of_account(player, LinkMade(organiser.player_id))
        return _issue(organiser, player)


def _find_link(secret: str) -> OneTimeLink | None:
    """The link, if it is unused and its issuer could still issue it: either's role may have changed since."""
    links = OneTimeLink.objects.filter(digest=_digest(secret), used_at=None, expires_at__gt=timezone.now())
    link = links.select_related("player__user", "issued_by__user").first()
    issuer = login_of(link.issued_by) if link else None
    if not (link and issuer and issuer.is_organiser):
        return None
    if link.player and not (link.player.is_active and may_manage(issuer, link.player)):
        return None
    return link


def require_link(secret: str) -> OneTimeLink:
    """The link, if it may be used now. Its player may have begun a game since it was made."""
    if (link := _find_link(secret)) is None:
        raise NotFound(
            "bad-link",
            _("This link has been used, has been replaced or has expired. Ask an organiser for a new one."),
        )
    if link.player:
        refuse_if_cards_exposed(link.issued_by, link.player)
    return link


def require_signup_link(secret: str) -> OneTimeLink:
    link = require_link(secret)
    if link.player and login_of(link.player):
        raise Conflict("has-login", _("%(name)s has a login already.") % {"name": link.player})
    return link


def use_link(secret: str, player: Player) -> None:
    with writing(lock="links"):
        OneTimeLink.objects.filter(id=require_link(secret).id).update(used_at=timezone.now(), player=player)


def set_password_by_link(secret: str, user: User, password: str) -> None:
    """Set the password, and end the login's sessions and tokens so that its holder notices."""
    with writing():
        use_link(secret, user.player)
        user.set_password(password)
        user.save(update_fields=["password"])
        revoke_all_tokens(user)
        note_handover(user.player_id)


def _issue(organiser: User, player: Player | None) -> str:
    secret = secrets.token_urlsafe(24)
    OneTimeLink.objects.create(
        digest=_digest(secret),
        player=player,
        issued_by=organiser.player,
        expires_at=timezone.now() + LIFETIME,
    )
    return reverse("one-time-link", args=[secret])


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
