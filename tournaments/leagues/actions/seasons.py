"""Opening and closing a season, and counting its club nights."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext_lazy as _
from rest_framework import serializers as s

from accounts.models import User
from tournaments.leagues.services import seasons
from tournaments.models import Tournament

from .base import LeagueAction


class DivisionCountSerializer(s.Serializer[Any]):
    divisions = s.IntegerField(
        min_value=1, max_value=999, required=False, help_text="By default, as many as the settings call for."
    )


class OpenSeason(LeagueAction, DivisionCountSerializer):
    """Close the open season, if there is one, and open the next. For organisers."""

    number = s.IntegerField(
        min_value=1, help_text="If it is open already, nothing changes; if it was opened otherwise: 409."
    )
    first_day = s.DateField(label=_("First day"))
    moves = s.DictField(
        child=s.IntegerField(min_value=1), required=False, help_text="Other divisions, by player id."
    )
    mark = s.CharField(required=False, help_text="The preview's. If that is out of date: 409.")

    field_at_fault = {"bad-first-day": "first_day", "bad-divisions": "divisions", "bad-move": "moves"}

    def perform(self, by: User, league_id: str, **values: Any) -> None:
        seasons.open_season(league_id, by=by, **values)


class CloseSeason(LeagueAction):
    """Close a season without opening another. For organisers."""

    def perform(self, by: User, league_id: str, number: int) -> None:
        seasons.close_season(league_id, number, by=by)


class CountNight(LeagueAction):
    """Count a tournament in the open season of club nights, or take it out. For organisers."""

    tournament = s.SlugField()
    counted = s.BooleanField(default=True)
    season = s.IntegerField(required=False, help_text="The open season's number. If it is another: 409.")

    def validate_tournament(self, slug: str) -> Tournament:
        return get_object_or_404(Tournament, slug=slug)

    def perform(self, by: User, league_id: str, **values: Any) -> None:
        seasons.count_night(league_id, by=by, **values)
