"""Actions in a dispute. Each is run with a game's id, then the player's id or the director's login."""

from typing import Any, get_args

import msgspec
from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers as s

from accounts.models import User
from games.domain.decisions import Decision
from games.domain.state import GameState
from games.presenters.rulings import KINDS
from games.services import disputes
from piquet_site.core.actions import Action, seen_field

_DECISIONS = {decision.__struct_config__.tag: decision for decision in get_args(Decision)}


class TextField(s.CharField):
    """Typed text. A line break counts as one character, as in a browser's `maxlength`."""

    def __init__(self) -> None:
        super().__init__(max_length=disputes.LONGEST_TEXT)

    def to_internal_value(self, data: Any) -> str:
        return super().to_internal_value(data).replace("\r\n", "\n")


@extend_schema_serializer(component_name="Flag")
class RaiseDispute(Action):
    reason = TextField()
    sequence = s.IntegerField(required=False, help_text="The event in dispute.")
    deal = s.IntegerField(required=False, help_text="The deal in dispute.")
    pause = s.BooleanField(default=True, help_text="Stop play, if you have not had your pause.")

    perform = staticmethod(disputes.raise_dispute)


@extend_schema_serializer(component_name="Note")
class AddNote(Action):
    text = TextField()

    perform = staticmethod(disputes.add_note)


class WithdrawDispute(Action):
    perform = staticmethod(disputes.withdraw_dispute)


@extend_schema_serializer(component_name="Director")
class NameDirector(Action):
    director = s.CharField(help_text="A player's id.")
    seen = seen_field("the dispute")

    perform = staticmethod(disputes.name_director)


class InspectCards(Action):
    perform = staticmethod(disputes.inspect_cards)


class DecisionSerializer(s.Serializer[Any]):
    kind = s.ChoiceField(list(KINDS))
    seat = s.IntegerField(required=False, help_text="For `adjust` and `time`.")
    points = s.IntegerField(required=False, help_text="For `adjust`; a penalty is negative.")
    totals = s.ListField(child=s.IntegerField(), required=False, help_text="For `totals`.")
    sequence = s.IntegerField(required=False, help_text="For `take-back`: the first move to undo.")
    deal = s.IntegerField(required=False, help_text="For `void` and `void-board`.")
    seconds = s.IntegerField(required=False, help_text="For `time` and `reopen`.")
    winner = s.IntegerField(required=False, allow_null=True, help_text="For `award`; null is a draw.")
    ruling = s.IntegerField(required=False, help_text="For `reverse`.")

    def validate(self, attrs: dict[str, Any]) -> Any:
        if missing := [name for name in _DECISIONS[attrs["kind"]].__struct_fields__ if name not in attrs]:
            raise s.ValidationError(dict.fromkeys(missing, self.error_messages["required"]))
        try:
            return msgspec.convert(attrs, Decision)
        except msgspec.ValidationError as error:
            raise s.ValidationError(str(error)) from error


@extend_schema_serializer(component_name="Proposal")
class GiveRuling(Action):
    decision = DecisionSerializer()
    reason = TextField()
    dispute = s.IntegerField(required=False)
    final = s.BooleanField(default=True, help_text="Whether the ruling ends that dispute.")
    rulings_seen = s.IntegerField(
        required=False, help_text="How many rulings you know of. Giving it makes the request safe to repeat."
    )
    # Not `seen_field`, whose limit on length the released API does not have.
    seen = s.CharField(
        default="",
        allow_blank=True,
        help_text="The `seen` of the game's disputes. If the result, a report or a dispute has changed since, the "
        "request is refused as `changed`.",
    )

    def perform(self, game_id: str, user: User, **proposal: Any) -> GameState | disputes.Preview:
        return disputes.give_ruling(game_id, user, disputes.Proposal(**proposal))


class PreviewRuling(GiveRuling):
    key = None  # type: ignore[assignment]

    def perform(self, game_id: str, user: User, **proposal: Any) -> disputes.Preview:
        return disputes.preview_ruling(game_id, user, disputes.Proposal(**proposal))
