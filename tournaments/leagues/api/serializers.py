"""What the API answers. What it is sent is in `actions`."""

from typing import Any, get_args

from rest_framework import serializers

from accounts.players.api import PlayerSerializer
from piquet_site.core.api.schema import TypedField
from tournaments.api.serializers import PlaceSerializer, ResultSerializer, describe_result
from tournaments.leagues import actions
from tournaments.leagues.domain.events import Offer, Way
from tournaments.leagues.models import KINDS, STAGES
from tournaments.leagues.presenters.fixtures import FixtureView
from tournaments.leagues.presenters.tables import DivisionTable, NightsTable


class LeagueSerializer(serializers.Serializer[Any]):
    slug = serializers.CharField()
    name = serializers.CharField(source="title")
    kind = serializers.ChoiceField(list(KINDS))
    season = serializers.IntegerField(help_text="How many seasons have been opened.")
    in_season = serializers.BooleanField()


class LeagueDetailSerializer(LeagueSerializer):
    settings = actions.LeagueSettingsSerializer(help_text="Those of the next season.")
    members = PlayerSerializer(many=True, help_text="Those who are to play next season.")
    seen = serializers.CharField(help_text="To send with a change of name or settings.")


class SeasonPreviewSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField(source="season")
    divisions = TypedField(list[list[str]], help_text="Player ids, from the top division.")
    leavers = TypedField(list[str])
    suspended = TypedField(list[str], help_text="Members who get no place while they are suspended.")
    mark = serializers.CharField()


class DivisionTableSerializer(serializers.Serializer[DivisionTable]):
    level = serializers.IntegerField()
    tournament = serializers.CharField(source="tournament.slug")
    places = PlaceSerializer(source="standings.places", many=True, read_only=True)
    up = TypedField(list[str], help_text="The ids of those who went up, or are set to.")
    down = TypedField(list[str])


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
    settings = actions.LeagueSettingsSerializer(source="season.plan")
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
    notes = TypedField(tuple[str, str], help_text="Each player's; shown only to them, until it is settled.")
    way = serializers.ChoiceField(get_args(Way), source="fixture.way", allow_null=True)
    starts_at = serializers.DateTimeField(allow_null=True)
    seen = serializers.CharField(help_text="To send with an extension.")

    def to_representation(self, view: FixtureView) -> dict[str, Any]:
        arranged = {"fixture": view.fixture, "offers": view.offers, "starts_at": view.fixture.starts_at}
        who = {"division": view.level, "players": view.players, "seen": view.seen, "notes": view.notes}
        return super().to_representation(arranged | who | describe_result(view.division, view.match))
