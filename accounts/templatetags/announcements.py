"""`{% load announcements %}`. An audience is "club", "tournament:ID" or "league:ID"."""

from typing import Any

from django import template

from accounts.announcements.models import Announcement

register = template.Library()


@register.inclusion_tag("accounts/announcements/latest.html")
def announcements(*audiences: str, limit: int = 3, on_screen: bool = False) -> dict[str, Any]:
    """Draw the latest announcements to any of these audiences, in one query. It is the same for every reader.

    `on_screen` leaves out the link to earlier ones, which nobody in a hall can follow.
    """
    found = list(Announcement.objects.filter(audience__in=audiences)[: limit + 1])
    return {"latest": found[:limit], "earlier": None if on_screen else next(iter(found[limit:]), None)}
