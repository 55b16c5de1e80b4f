"""Recording a game that was played outside any event."""

from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers as s

from accounts.codes.access import acting_player
from accounts.models import Player
from accounts.signin.access import visitor
from games import engine
from games.domain.outcome import win_only
from games.domain.terms import Terms
from games.services import recording
from games.services.usual_terms import usual_terms
from piquet_site.core.actions import Action, seen_field
from piquet_site.core.api.parsing import IdField
from piquet_site.core.errors import translate

from .paper import PointsField


class DayOrTimeField(s.DateTimeField):
    """A time, or a day alone."""

    def to_internal_value(self, value: Any) -> Any:
        if isinstance(value, str) and len(value) <= len("2026-01-31"):
            return s.DateField().to_internal_value(value)
        return super().to_internal_value(value)


@extend_schema_serializer(component_name="RecordedGame")
class RecordGame(Action):
    players = s.ListField(
        child=s.PrimaryKeyRelatedField(queryset=Player.objects.all(), pk_field=IdField()),
        min_length=2,
        max_length=2,
        help_text="Two ids. One must be yours, unless you are an organiser.",
    )
    totals = PointsField(required=False, help_text="In the order of `players`.")
    winner = s.IntegerField(
        min_value=0,
        max_value=1,
        required=False,
        allow_null=True,
        help_text="In place of `totals`: 0 or 1, or null for a draw.",
    )
    pad = s.BooleanField(default=False, help_text="In place of a result: score the game as it is played.")
    house = s.DictField(required=False, help_text="House rules. By default, the club's.")
    played_at = DayOrTimeField(required=False, help_text="A time, or a day. By default, now.")
    rated = s.BooleanField(default=True)
    ladder = s.CharField(default="", max_length=60, help_text="A ladder's slug, to count it as a challenge.")
    insist = s.BooleanField(default=False, help_text="Record a game that was questioned all the same.")

    creates = True

    def get_fields(self) -> dict[str, Any]:
        rule_set = s.ChoiceField(list(engine.RULE_SETS), required=False, help_text="By default, the club's.")
        return {**super().get_fields(), "rule_set": rule_set}

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "winner" in attrs:
            winner = attrs.pop("winner")
            first, second = attrs.setdefault("totals", win_only(winner))
            if winner != (None if first == second else int(second > first)):
                raise s.ValidationError({"winner": _("The totals give another result.")})
        if attrs.pop("pad") == ("totals" in attrs):
            raise s.ValidationError({"totals": _("Give either the totals or the winner, or keep the score.")})
        usual = usual_terms()
        rule_set = attrs.pop("rule_set", usual.rule_set)
        house = attrs.pop("house", usual.house if rule_set == usual.rule_set else {})
        try:
            terms = Terms(rule_set, engine.make_rules(rule_set, house).house)
        except engine.RulesError as error:
            raise s.ValidationError({"house": translate(error)}) from error
        return attrs | {"terms": terms, "players": tuple(attrs["players"])}

    def run_for(self, request: HttpRequest, *args: Any) -> Any:
        """Run it for whoever is signed in, or has typed their personal code."""
        user = visitor(request)
        return super().run_for(request, acting_player(request), bool(user and user.is_organiser))

    def perform(self, by: Player, as_organiser: bool, players: tuple[Player, Player], **values: Any) -> str:
        totals = values.pop("totals", None)
        return recording.record_game(players, totals, by=by, as_organiser=as_organiser, **values)


class WithdrawRecord(Action):
    perform = staticmethod(recording.withdraw_record)


@extend_schema_serializer(component_name="AcceptReport")
class AcceptReport(Action):
    totals = PointsField(help_text="By seat, as reported.")

    perform = staticmethod(recording.accept_report)


@extend_schema_serializer(component_name="CorrectDate")
class CorrectDate(Action):
    day = s.DateField(help_text="The day on which it was played.")
    seen = seen_field("the game's date")

    perform = staticmethod(recording.correct_date)
