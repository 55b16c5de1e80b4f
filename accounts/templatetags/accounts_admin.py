from typing import Any

from django import template

from accounts.mail.models import Mail
from accounts.mail.services import can_send_mail
from accounts.membership.models import Claim
from accounts.players.models import Player, Status
from accounts.signin.models import User

register = template.Library()


@register.simple_tag
def awaiting_approval() -> dict[str, Any]:
    return {
        "joiners": Player.objects.filter(status=Status.WAITING, merged_into=None).order_by("joined_at")[:50],
        "claims": Claim.objects.select_related("record", "claimant__user")[:50],
    }


@register.simple_tag
def mail_in_trouble(user: User) -> Mail | None:
    """The latest mail that failed, for an owner to know of."""
    return Mail.objects.failed().last() if user.is_owner and can_send_mail() else None
