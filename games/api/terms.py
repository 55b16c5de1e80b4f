from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers

from games import engine
from games.domain.terms import MOST_DAYS, MOST_INCREMENT, Terms, TimeControl
from games.labels.terms import DAY, MINUTE
from games.services.usual_terms import usual_terms
from piquet_site.core.errors import translate


class ClockSerializer(serializers.Serializer[Any]):
    seconds = serializers.IntegerField(min_value=MINUTE, max_value=MOST_DAYS * DAY)
    increment = serializers.IntegerField(
        min_value=0, max_value=MOST_INCREMENT, default=0, help_text="Seconds added after each move."
    )
    per_move = serializers.BooleanField(default=False, help_text="Give `seconds` afresh for each move.")

    def validate(self, attrs: dict[str, Any]) -> TimeControl:
        if attrs["per_move"] and attrs["increment"]:
            raise serializers.ValidationError(
                {"increment": _("A clock that starts afresh has no increment.")}
            )
        return TimeControl(**attrs)


@extend_schema_serializer(component_name="ChosenTerms")
class TermsSerializer(serializers.Serializer[Any]):
    """A game's rules and clock."""

    house = serializers.DictField(default=dict, help_text='House rules, such as `{"target": 150}`.')
    clock = ClockSerializer(allow_null=True, default=None)

    def get_fields(self) -> dict[str, Any]:
        rule_set = serializers.ChoiceField(
            list(engine.RULE_SETS), required=False, help_text="By default, the club's, with its house rules."
        )
        return {"rule_set": rule_set, **super().get_fields()}

    def validate(self, attrs: dict[str, Any]) -> Terms:
        base = Terms(attrs["rule_set"]) if "rule_set" in attrs else usual_terms()
        try:
            rules = engine.make_rules(base.rule_set, base.house | attrs["house"])
        except engine.RulesError as error:
            raise serializers.ValidationError({"house": translate(error)}) from error
        return Terms(rules.name, rules.house, attrs["clock"])
