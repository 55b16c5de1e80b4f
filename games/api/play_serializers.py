from typing import Any, get_args

from django.utils.translation import gettext as _
from rest_framework import serializers

from accounts.players.api import PlayerSerializer
from accounts.signin.access import visitor
from games import engine
from games.domain import shuffle
from games.domain.moves import FIELDS, Move, MoveKind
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


class MoveSerializer(serializers.Serializer[Any]):
    """Reads a move from the API's JSON and from the table's form alike."""

    number = serializers.IntegerField(
        min_value=0, help_text="The `number` of the view that this move answers."
    )
    key = serializers.RegexField(
        r"^[0-9A-Za-z_-]{1,64}$",
        default="",
        help_text="Your own name for this request, which makes it safe to repeat.",
    )
    kind = serializers.ChoiceField(get_args(MoveKind))
    card = serializers.CharField(max_length=2, required=False, help_text="For `play`.")
    cards = serializers.ListField(
        child=serializers.CharField(max_length=2),
        max_length=engine.HAND_SIZE,
        required=False,
        help_text="For `exchange` and `call`.",
    )
    count = serializers.IntegerField(
        min_value=0, max_value=engine.HAND_SIZE, required=False, help_text="For elder's `blank`."
    )
    part = serializers.ChoiceField(engine.PARTS, required=False, help_text="For `proof`.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        """Gives the arguments of `make_move`."""
        kind = attrs["kind"]
        for name in {"card", "part"}.intersection(FIELDS[kind]) - attrs.keys():
            raise serializers.ValidationError({name: _("This move needs one.")})
        attrs["cards"] = tuple(attrs.get("cards", ()))
        move = Move(kind, **{name: attrs[name] for name in FIELDS[kind] if name in attrs})
        return {"move": move, "number": attrs["number"], "key": attrs["key"]}
