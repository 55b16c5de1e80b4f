from rest_framework import serializers as s

from accounts.club.models import CLUB_TOPIC
from accounts.signin.models import User
from piquet_site.core.actions import Action

from .models import AUDIENCE_LENGTH, TEXT_LENGTH
from .services import announce


class AudienceSerializer(s.Serializer[None]):
    to = s.CharField(
        max_length=AUDIENCE_LENGTH,
        default=CLUB_TOPIC,
        help_text="`club`, `tournament:ID`, `festival:ID` or `league:ID`.",
    )


class Announce(Action, AudienceSerializer):
    """Show a text on the pages of the club, an event or a league, and send it to their players."""

    text = s.CharField(max_length=TEXT_LENGTH, help_text="Markdown.")

    creates = True

    def perform(self, by: User, to: str, text: str) -> str:
        return announce(by, to, text).id
