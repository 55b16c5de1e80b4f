"""A player's rounds and fixtures, for a calendar program to subscribe to."""

import secrets
from datetime import UTC

from django.utils import timezone
from icalendar import Calendar, Event, Timezone

from accounts import registries
from accounts.club.models import current_club
from accounts.players.services import records_of
from accounts.signin.models import User
from piquet_site.core.names import clean_name
from piquet_site.core.network import absolute_url

_UTC = """BEGIN:VTIMEZONE
TZID:UTC
BEGIN:STANDARD
DTSTART:19700101T000000
TZOFFSETFROM:+0000
TZOFFSETTO:+0000
END:STANDARD
END:VTIMEZONE
"""


def renew_calendar_key(user: User) -> None:
    """Give the player's feed a new address. The old one stops working."""
    user.calendar_key = secrets.token_urlsafe(24)
    user.save(update_fields=["calendar_key"])


def write_calendar(user: User) -> bytes:
    """Write the player's feed. Times are in UTC, which every calendar shows in its reader's zone."""
    calendar, player_ids = Calendar(), records_of(user.player)
    calendar.add("prodid", "-//Piquet//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", clean_name(current_club().name))
    # A calendar must have a component even when there is nothing to play (RFC 5545, section 3.6).
    calendar.add_component(Timezone.from_ical(_UTC))
    for name, entries in registries.calendars.items():
        for entry in entries(player_ids):
            event = Event()
            event.add("uid", f"{name}-{entry.key}-{user.player_id}")
            event.add("dtstamp", timezone.now())
            event.add("summary", clean_name(str(entry.title)))
            event.add("dtstart", entry.start.astimezone(UTC))
            if entry.end:
                event.add("dtend", entry.end.astimezone(UTC))
            if entry.url:
                event.add("url", absolute_url(entry.url))
            calendar.add_component(event)
    return bytes(calendar.to_ical())
