"""Arranging a fixture."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers as s

from accounts.models import User
from piquet_site.core.actions import seen_field
from tournaments.leagues.services import fixtures
from tournaments.services.organising import REASON_LENGTH

from .base import LeagueAction


class _AgainstOpponent(LeagueAction):
    opponent = s.CharField(required=False, help_text="Your opponent's id. If you now have another: 409.")


@extend_schema_serializer(component_name="FixtureOffer")
class MakeOffer(_AgainstOpponent):
    """Offer times, or a slow game, or both. It replaces your earlier offer."""

    times = s.ListField(child=s.DateTimeField(), max_length=fixtures.MOST_TIMES, default=list)
    paper = s.BooleanField(default=False, help_text="The times are for play with real cards.")
    slow = s.BooleanField(label=_("A slow game online would suit me"), default=False)

    field_at_fault = {"time-past": "times", "time-too-late": "times"}

    def perform(self, by: User, league_id: str, fixture_id: str, **values: Any) -> None:
        fixtures.make_offer(league_id, fixture_id, by=by, **values)


@extend_schema_serializer(component_name="FixtureAccept")
class AcceptOffer(_AgainstOpponent):
    """Take up your opponent's offer. A slow game is made at once, any other at its time."""

    time = s.DateTimeField(allow_null=True, help_text="One of those offered; null for the slow game.")
    paper = s.BooleanField(
        allow_null=True, default=None, help_text="The offer's, as you read it. If it has changed: 409."
    )

    def perform(self, by: User, league_id: str, fixture_id: str, **values: Any) -> None:
        fixtures.accept_offer(league_id, fixture_id, by=by, **values)


@extend_schema_serializer(component_name="FixtureBackOut")
class BackOut(LeagueAction):
    """Give up an agreed time before it comes."""

    time = s.DateTimeField(required=False, help_text="The agreed time. If it is now another: 409.")

    def perform(self, by: User, league_id: str, fixture_id: str, **values: Any) -> None:
        fixtures.back_out(league_id, fixture_id, by=by, **values)


@extend_schema_serializer(component_name="FixtureOpponent")
class PlayOnPaper(_AgainstOpponent):
    """Make the game for a match with real cards, so that its result can be reported."""

    def perform(self, by: User, league_id: str, fixture_id: str, **values: Any) -> str:
        return fixtures.play_on_paper(league_id, fixture_id, by=by, **values)


@extend_schema_serializer(component_name="FixtureExtend")
class Extend(LeagueAction):
    """Give the players longer, lifting the forfeit of an unplayed fixture. For organisers."""

    until = s.DateTimeField(label=_("New deadline"))
    reason = s.CharField(label=_("Reason"), max_length=REASON_LENGTH, help_text=_("It is kept in the log."))
    seen = seen_field("the fixture")

    field_at_fault = {"bad-extension": "until"}

    def perform(self, by: User, league_id: str, fixture_id: str, **values: Any) -> None:
        fixtures.extend(league_id, fixture_id, by=by, **values)
