from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from rest_framework import generics, serializers

from accounts.players.api import PlayerSerializer
from accounts.players.models import Player
from piquet_site.core.api.parsing import parse

from .models import Rating, RatingChange
from .parameters import RATED_RULE_SETS
from .queries import ranking


class StandingSerializer(serializers.Serializer[Any]):
    player = PlayerSerializer()
    rating = serializers.IntegerField()
    deviation = serializers.IntegerField(help_text="The standard deviation, today.")
    provisional = serializers.BooleanField(source="is_provisional")
    ranked = serializers.BooleanField(
        source="is_ranked", help_text="Established, or begun from an imported rating."
    )
    games = serializers.IntegerField()


class RuleSetSerializer(serializers.Serializer[Any]):
    rule_set = serializers.ChoiceField(list(RATED_RULE_SETS))


class RatingChangeSerializer(serializers.ModelSerializer[RatingChange]):
    game = serializers.CharField(source="game_id")

    class Meta:
        model = RatingChange
        fields = ["at", "rule_set", "game", "correction", "rating", "deviation", "change", "expected"]
        extra_kwargs = {
            "correction": {"help_text": "0 for the game itself, else the number of a correction to it."},
            "expected": {"help_text": "The chance that the player had of winning, in per cent."},
        }


class Ranking(generics.ListAPIView[Rating]):
    """The club's list for a rule set: the ranked players first, then the other provisional ratings."""

    serializer_class = StandingSerializer
    filter_backends = ()

    def get_queryset(self) -> Any:
        return ranking(parse(RuleSetSerializer, self.kwargs)["rule_set"])


class RatingHistory(generics.ListAPIView[RatingChange]):
    """Each change to a player's ratings, the latest first."""

    queryset = RatingChange.objects.none()
    serializer_class = RatingChangeSerializer
    filterset_fields = ["rule_set"]

    def get_queryset(self) -> QuerySet[RatingChange]:
        player = get_object_or_404(Player, id=self.kwargs["player_id"])
        return RatingChange.objects.filter(player_id=player.main_id)
