from typing import Any

from rest_framework import serializers

from accounts.players.api import PlayerSerializer
from accounts.signin.access import visitor
from games.domain import shuffle
from games.domain.outcome import Outcome
from games.models import Game
from games.services.seats import TableView
from piquet_site.core.api.schema import TypedField


class GameSerializer(serializers.ModelSerializer[Game]):
    players = PlayerSerializer(many=True, read_only=True)
    your_turn = serializers.SerializerMethodField()
    outcome = TypedField(Outcome | None)

    class Meta:
        model = Game
        fields = [
            "id",
            "players",
            "rule_set",
            "rated",
            "paper",
            "status",
            "your_turn",
            "created_at",
            "outcome",
        ]

    def get_your_turn(self, game: Game) -> bool:
        # Others are not told whose turn it is: in duplicate it would say who is taking the tricks.
        user = visitor(self.context["request"])
        return user is not None and game.to_move_id == user.player_id


class TableSerializer(serializers.Serializer[Any]):
    view = TypedField(TableView)


class ReadySerializer(serializers.Serializer[Any]):
    entropy = serializers.RegexField(
        f"^{shuffle.ENTROPY_PATTERN}$", default="", help_text="Your own randomness for the shuffle."
    )
