"""What a member can do in the lobby."""

from rest_framework import serializers

from accounts.models import Player
from games.services import lobby
from piquet_site.core.actions import Action


class PlayPreset(Action):
    creates = True

    preset = serializers.ChoiceField(list(lobby.PRESETS))

    def perform(self, player: Player, preset: str) -> str:
        return lobby.play_preset(player, preset).id


class SetPresence(Action):
    key = None  # type: ignore[assignment]

    appears_offline = serializers.BooleanField(help_text="Leave you out of the list of who is online.")

    def perform(self, player: Player, appears_offline: bool) -> None:
        lobby.set_appears_offline(player, appears_offline)
