from typing import Any

from django import template

from accounts.membership.models import Claim
from accounts.players.models import Player, Status

register = template.Library()


@register.simple_tag
def awaiting_approval() -> dict[str, Any]:
    return {
        "joiners": Player.objects.filter(status=Status.WAITING, merged_into=None).order_by("joined_at")[:50],
        "claims": Claim.objects.select_related("record", "claimant__user")[:50],
    }
