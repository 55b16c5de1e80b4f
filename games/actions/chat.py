from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers as s

from accounts.talk.models import PHRASES, TEXT_LENGTH
from games.services import chat
from piquet_site.core.actions import Action


@extend_schema_serializer(component_name="NewChatMessage")
class SendMessage(Action):
    """Say a `text` or a `phrase` to your opponent."""

    text = s.CharField(
        max_length=TEXT_LENGTH, default="", allow_blank=True, help_text="One line of plain text."
    )
    phrase = s.ChoiceField(list(PHRASES), default="", help_text="Each player reads it in their own language.")

    creates = True

    def perform(self, game_id: str, player_id: str, text: str, phrase: str) -> str:
        return str(chat.send(game_id, player_id, text, phrase).id)
