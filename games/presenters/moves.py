"""A move as the API and the table's form send it."""

from typing import Any, get_args

from django.utils.translation import gettext as _
from rest_framework import serializers

from games import engine
from games.domain.moves import FIELDS, Move, MoveKind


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
        """Give the arguments of `make_move`."""
        kind = attrs["kind"]
        for name in {"card", "part"}.intersection(FIELDS[kind]) - attrs.keys():
            raise serializers.ValidationError({name: _("This field is required for this move.")})
        attrs["cards"] = tuple(attrs.get("cards", ()))
        move = Move(kind, **{name: attrs[name] for name in FIELDS[kind] if name in attrs})
        return {"move": move, "number": attrs["number"], "key": attrs["key"]}
