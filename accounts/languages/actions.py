from typing import Any

from rest_framework import serializers as s

from accounts.players.models import Player
from piquet_site.core.actions import Action
from piquet_site.core.edits import refuse_unknown_fields
from piquet_site.core.languages import languages
from piquet_site.core.transactions import writing


class ChooseLanguage(Action):
    """Choose the language of your pages, messages and mail."""

    key = None  # type: ignore[assignment]
    language = s.ChoiceField(languages(), allow_blank=True, help_text="Empty to follow the browser.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        refuse_unknown_fields(self)
        return attrs

    def perform(self, player: Player, language: str) -> None:
        player.language = language
        with writing():
            player.save(update_fields=["language"])
