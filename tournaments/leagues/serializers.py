from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema_field, extend_schema_serializer
from rest_framework import serializers

from accounts.models import Player
from accounts.players.api import PlayerSerializer
from games.table.serializers import TermsSerializer
from piquet_base.api.parsing import IdField
from piquet_base.api.schema import TypedField
from tournaments.conduct.models import Tournament
from tournaments.public.serializers import PlaceSerializer, describe_place
from tournaments.standings import SeasonMethod

from .events import Offer
from .fixtures import MOST_TIMES, REASON_LENGTH
from .models import KINDS, STAGES, League
from .organising import LIMITS, TITLE_LENGTH
from .plan import LeaguePlan
from .queries import FixtureView
from .tables import DivisionTable, NightsTable
from .words import METHODS, OVERDUE_RULES

_DEFAULT = LeaguePlan()


def _number(name: str, help_text: str) -> serializers.IntegerField:
    (least, most), default = LIMITS[name], getattr(_DEFAULT, name)
    return serializers.IntegerField(min_value=least, max_value=most, default=default, help_text=help_text)


@extend_schema_serializer(component_name="ChosenLeaguePlan")
class LeaguePlanSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(list(KINDS), default=_DEFAULT.kind)
    terms = TermsSerializer(required=False, help_text="The clock is that of a match at an agreed time.")
    games = _number("games", "Games in a match.")
    rated = serializers.BooleanField(default=_DEFAULT.rated)
    double = serializers.BooleanField(default=_DEFAULT.double, help_text="Each pair meets twice.")
    division_size = _number("division_size", "The most players in a division.")
    promoted = _number("promoted", "How many go up from each division, and down.")
    window_days = _number("window_days", "Days for each round.")
    overdue = serializers.ChoiceField(list(OVERDUE_RULES.items()), default=_DEFAULT.overdue)
    method = serializers.ChoiceField(list(METHODS.items()), default=_DEFAULT.method.value)
    best = _number("best", "How many nights count, when the method is `best`.")
    min_nights = _number("min_nights", "Nights needed to qualify.")

    def validate(self, attrs: dict[str, Any]) -> LeaguePlan:
        return LeaguePlan(**attrs | {"method": SeasonMethod(attrs["method"])})


class LeagueSettingsSerializer(serializers.Serializer[Any]):
    title = serializers.CharField(max_length=TITLE_LENGTH)
    plan = LeaguePlanSerializer()


class LeagueSerializer(serializers.ModelSerializer[League]):
    title = serializers.CharField()

    class Meta:
        model = League
        fields = ["slug", "title", "kind", "season", "in_season"]


class LeagueDetailSerializer(serializers.Serializer[Any]):
    league = LeagueSerializer()
    plan = TypedField(LeaguePlan, help_text="That of the next season.")
    members = PlayerSerializer(many=True, help_text="Those who are to play next season.")


class LeagueJoinSerializer(serializers.Serializer[Any]):
    player = serializers.PrimaryKeyRelatedField(
        queryset=Player.objects.all(),
        pk_field=IdField(),
        required=False,
        help_text="By default, yourself.",
    )


class LeagueLeaveSerializer(LeagueJoinSerializer):
    at_once = serializers.BooleanField(default=False, help_text="Also forfeit what remains of this season.")


class CountNightSerializer(serializers.Serializer[Any]):
    tournament = serializers.SlugField()
    counted = serializers.BooleanField(default=True)

    def validate_tournament(self, slug: str) -> Tournament:
        return get_object_or_404(Tournament, slug=slug)


class DivisionCountSerializer(serializers.Serializer[Any]):
    divisions = serializers.IntegerField(
        min_value=1, max_value=999, required=False, help_text="By default, as many as the plan calls for."
    )


class OpenSeasonSerializer(DivisionCountSerializer):
    number = serializers.IntegerField(min_value=1, help_text="If it is open already, nothing changes.")
    first_day = serializers.DateField()
    moves = serializers.DictField(
        child=serializers.IntegerField(min_value=1),
        required=False,
        help_text="Other divisions, by player id.",
    )
    mark = serializers.CharField(required=False, help_text="The preview's. If that is out of date: 409.")


class SeasonPreviewSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField(source="season")
    divisions = TypedField(list[list[str]], help_text="Player ids, from the top division.")
    leavers = TypedField(list[str])
    mark = serializers.CharField()


class DivisionTableSerializer(serializers.Serializer[DivisionTable]):
    level = serializers.IntegerField()
    tournament = serializers.CharField(source="tournament.slug")
    places = serializers.SerializerMethodField()
    up = TypedField(list[str], help_text="The ids of those who went up, or are set to.")
    down = TypedField(list[str])

    @extend_schema_field(PlaceSerializer(many=True))
    def get_places(self, table: DivisionTable) -> Any:
        return [PlaceSerializer(describe_place(place)).data for place in table.standings.places]


class NightsPlaceSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField(source="row.rank")
    player = PlayerSerializer()
    value = serializers.FloatField(source="row.value")
    qualified = serializers.BooleanField(source="row.qualified")
    nights = serializers.IntegerField(source="attended", help_text="How many the player came to.")


class NightsTableSerializer(serializers.Serializer[NightsTable]):
    nights = serializers.ListField(child=serializers.CharField(), source="slugs")
    places = NightsPlaceSerializer(many=True)


class SeasonSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField(source="season.number")
    first_day = serializers.DateField(source="season.first_day")
    closed_at = serializers.DateTimeField(source="season.closed_at", allow_null=True)
    plan = TypedField(LeaguePlan, source="season.plan")
    divisions = DivisionTableSerializer(many=True)
    series = NightsTableSerializer(allow_null=True, help_text="The table of a season of club nights.")


class FixtureFilterSerializer(serializers.Serializer[Any]):
    season = serializers.IntegerField(min_value=1, required=False)
    player = serializers.CharField(required=False, help_text="A player's id.")


class FixtureResultSerializer(serializers.Serializer[Any]):
    played = serializers.BooleanField(help_text="If not, a forfeit: by both, when there is no winner.")
    winner = serializers.IntegerField(allow_null=True, help_text="An index into `players`.")
    scores = TypedField(tuple[int, int])


class FixtureSerializer(serializers.Serializer[FixtureView]):
    id = serializers.CharField(source="fixture.id")
    season = serializers.IntegerField(source="fixture.season")
    division = serializers.IntegerField(source="level")
    round = serializers.IntegerField(source="fixture.round")
    players = PlayerSerializer(many=True)
    stage = serializers.ChoiceField(list(STAGES), source="fixture.stage")
    closes_at = serializers.DateTimeField(source="fixture.closes_at")
    offers = TypedField(
        tuple[Offer | None, Offer | None], help_text="Each player's; shown only to them and to organisers."
    )
    way = serializers.ChoiceField(["live", "slow", "paper"], source="fixture.way", allow_null=True)
    starts_at = serializers.DateTimeField(allow_null=True)
    games = TypedField(list[str], source="game_ids")
    result = FixtureResultSerializer(allow_null=True)


class FixtureOfferSerializer(serializers.Serializer[Any]):
    times = serializers.ListField(child=serializers.DateTimeField(), max_length=MOST_TIMES, default=list)
    paper = serializers.BooleanField(default=False, help_text="The times are for play with real cards.")
    slow = serializers.BooleanField(default=False, help_text="A slow game online would do.")


class FixtureAcceptSerializer(serializers.Serializer[Any]):
    time = serializers.DateTimeField(
        allow_null=True, help_text="One of those offered; null for the slow game."
    )


class FixtureExtendSerializer(serializers.Serializer[Any]):
    until = serializers.DateTimeField()
    reason = serializers.CharField(max_length=REASON_LENGTH)
