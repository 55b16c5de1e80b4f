from typing import Any, get_args

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from accounts.models import Player
from accounts.players.api import PlayerSerializer
from games.api.terms import TermsSerializer
from piquet_site.core.api.parsing import IdField
from piquet_site.core.api.schema import TypedField
from piquet_site.core.once import request_key
from tournaments.api.serializers import PlaceSerializer, ResultSerializer, describe_place, describe_result
from tournaments.leagues.domain.events import Offer, Way
from tournaments.leagues.labels import METHODS, OVERDUE_RULES
from tournaments.leagues.models import KINDS, STAGES
from tournaments.leagues.presenters.fixtures import FixtureView
from tournaments.leagues.presenters.tables import DivisionTable, NightsTable
from tournaments.leagues.services.fixtures import MOST_TIMES
from tournaments.leagues.services.organising import LIMITS, TITLE_LENGTH
from tournaments.models import Tournament
from tournaments.services.organising import REASON_LENGTH
from tournaments.standings import SeasonMethod


def _number(name: str, help_text: str) -> serializers.IntegerField:
    least, most = LIMITS[name]
    return serializers.IntegerField(min_value=least, max_value=most, required=False, help_text=help_text)


class LeagueSettingsSerializer(serializers.Serializer[Any]):
    """How a league is run. What is left out keeps its value, or in a new league takes its default."""

    kind = serializers.ChoiceField(list(KINDS), required=False)
    terms = TermsSerializer(required=False, help_text="The clock is that of a match at an agreed time.")
    games = _number("games", "In a match.")
    rated = serializers.BooleanField(required=False)
    double = serializers.BooleanField(required=False, help_text="Each pair meets twice.")
    division_size = _number("division_size", "The most players in a division.")
    promoted = _number("promoted", "How many go up from each division, and down.")
    window_days = _number("window_days", "Days for each round.")
    overdue = serializers.ChoiceField(list(OVERDUE_RULES.items()), required=False)
    method = serializers.ChoiceField(list(METHODS.items()), required=False)
    best = _number("best", "How many nights count, when the method is `best`.")
    min_nights = _number("min_nights", "Nights needed to qualify.")

    def validate_method(self, method: str) -> SeasonMethod:
        return SeasonMethod(method)


class LeagueChangeSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=TITLE_LENGTH, required=False)
    settings = LeagueSettingsSerializer(required=False)


class NewLeagueSerializer(LeagueChangeSerializer):
    name = serializers.CharField(max_length=TITLE_LENGTH)
    key = request_key()


class LeagueSerializer(serializers.Serializer[Any]):
    slug = serializers.CharField()
    name = serializers.CharField(source="title")
    kind = serializers.ChoiceField(list(KINDS))
    season = serializers.IntegerField(help_text="How many seasons have been opened.")
    in_season = serializers.BooleanField()


class LeagueDetailSerializer(LeagueSerializer):
    settings = LeagueSettingsSerializer(help_text="Those of the next season.")
    members = PlayerSerializer(many=True, help_text="Those who are to play next season.")


class LeagueJoinSerializer(serializers.Serializer[Any]):
    player = serializers.PrimaryKeyRelatedField(
        queryset=Player.objects.all(),
        pk_field=IdField(),
        required=False,
        help_text="By default, yourself.",
    )
    season = serializers.IntegerField(
        required=False, help_text="The next season's number. If it is another: 409."
    )


class LeagueLeaveSerializer(LeagueJoinSerializer):
    at_once = serializers.BooleanField(default=False, help_text="Also forfeit what remains of this season.")


class CountNightSerializer(serializers.Serializer[Any]):
    tournament = serializers.SlugField()
    counted = serializers.BooleanField(default=True)
    season = serializers.IntegerField(
        required=False, help_text="The open season's number. If it is another: 409."
    )

    def validate_tournament(self, slug: str) -> Tournament:
        return get_object_or_404(Tournament, slug=slug)


class DivisionCountSerializer(serializers.Serializer[Any]):
    divisions = serializers.IntegerField(
        min_value=1, max_value=999, required=False, help_text="By default, as many as the settings call for."
    )


class OpenSeasonSerializer(DivisionCountSerializer):
    number = serializers.IntegerField(
        min_value=1, help_text="If it is open already, nothing changes; if it was opened otherwise: 409."
    )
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
    suspended = TypedField(list[str], help_text="Members who get no place while they are suspended.")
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
    settings = LeagueSettingsSerializer(source="season.plan")
    divisions = DivisionTableSerializer(many=True)
    series = NightsTableSerializer(allow_null=True, help_text="The table of a season of club nights.")


class FixtureFilterSerializer(serializers.Serializer[Any]):
    season = serializers.IntegerField(min_value=1, required=False)
    player = serializers.CharField(required=False, help_text="A player's id.")


class FixtureSerializer(ResultSerializer):
    id = serializers.CharField(source="fixture.id")
    season = serializers.IntegerField(source="fixture.season")
    division = serializers.IntegerField()
    round = serializers.IntegerField(source="fixture.round")
    stage = serializers.ChoiceField(list(STAGES), source="fixture.stage")
    closes_at = serializers.DateTimeField(source="fixture.closes_at")
    offers = TypedField(
        tuple[Offer | None, Offer | None], help_text="Each player's; shown only to them and to organisers."
    )
    way = serializers.ChoiceField(get_args(Way), source="fixture.way", allow_null=True)
    starts_at = serializers.DateTimeField(allow_null=True)
    seen = serializers.CharField(help_text="To send with an extension.")

    def to_representation(self, view: FixtureView) -> dict[str, Any]:
        arranged = {"fixture": view.fixture, "offers": view.offers, "starts_at": view.fixture.starts_at}
        who = {"division": view.level, "players": view.players, "seen": view.seen}
        return super().to_representation(arranged | who | describe_result(view.division, view.match))


class FixtureOpponentSerializer(serializers.Serializer[Any]):
    opponent = serializers.CharField(
        required=False, help_text="Your opponent's id. If you now have another: 409."
    )


class FixtureOfferSerializer(FixtureOpponentSerializer):
    times = serializers.ListField(child=serializers.DateTimeField(), max_length=MOST_TIMES, default=list)
    paper = serializers.BooleanField(default=False, help_text="The times are for play with real cards.")
    slow = serializers.BooleanField(default=False, help_text="A slow game online would do.")


class FixtureAcceptSerializer(FixtureOpponentSerializer):
    time = serializers.DateTimeField(
        allow_null=True, help_text="One of those offered; null for the slow game."
    )
    paper = serializers.BooleanField(
        allow_null=True, default=None, help_text="The offer's, as you read it. If it has changed: 409."
    )


class FixtureBackOutSerializer(serializers.Serializer[Any]):
    time = serializers.DateTimeField(required=False, help_text="The agreed time. If it is now another: 409.")


class FixtureExtendSerializer(serializers.Serializer[Any]):
    until = serializers.DateTimeField()
    reason = serializers.CharField(max_length=REASON_LENGTH)
    seen = serializers.CharField(required=False, help_text="The fixture's. If that is out of date: 409.")
