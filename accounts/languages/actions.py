from rest_framework import serializers as s

from accounts.players.models import Player
from piquet_site.core.edits import StrictAction
from piquet_site.core.languages import languages
from piquet_site.core.transactions import writing


class ChooseLanguage(StrictAction):
    """Choose the language of your pages, messages and mail."""

    key = None  # type: ignore[assignment]
    language = s.ChoiceField(languages(), allow_blank=True, help_text="Empty to follow the browser.")

    def perform(self, player: Player, language: str) -> None:
        player.language = language
        with writing():
            player.save(update_fields=["language"])
