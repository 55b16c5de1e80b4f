"""One class for each thing that can be done in a league. Its page and the API both post to it."""

from datetime import datetime, timedelta, timezone
from typing import Any, ClassVar

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema_serializer
from msgspec.structs import replace
from rest_framework import serializers as s

from accounts.models import Player, User
from accounts.signin.access import signed_in
from accounts.talk.models import TEXT_LENGTH
from games.api.terms import TermsSerializer
from games.eventlog import store
from piquet_site.core.actions import Action, seen_field
from piquet_site.core.api.parsing import IdField
from piquet_site.core.errors import Refusal
from piquet_site.core.transactions import writing
from tournaments.desk.setting_fields import make_api_field
from tournaments.models import Tournament
from tournaments.services.organising import REASON_LENGTH
from tournaments.services.settings import Choice, Setting
from tournaments.standings import SeasonMethod

from .domain.evolve import LEAGUE
from .domain.plan import LeaguePlan
from .models import League
from .services import fixtures, organising, seasons
from .services.settings import SETTINGS


class LeagueAction(Action):
    """An action whose `perform` takes what a service does: the ids in the address, the fields and `by`."""

    # The services do nothing when asked for what is already so, and so need no key.
    key: Any = None
    #: The field at fault, by the code of a service's refusal.
    field_at_fault: ClassVar[dict[str, str]] = {}

    def run_for(self, request: HttpRequest, *ids: object) -> Any:
        return super().run_for(request, signed_in(request), *ids)

    def check_and_perform(self, by: User, *ids: object, **values: Any) -> Any:
        try:
            return self.perform(*ids, by=by, **values)
        except Refusal as refusal:
            if field := self.field_at_fault.get(refusal.code):
                refusal.extra["fields"] = {field: [refusal.message]}
            raise


class _TimeField(s.DateTimeField):
    def enforce_timezone(self, value: datetime) -> datetime:
        """Fix the offset, since a time in the hour that a zone repeats never equals the same time in UTC."""
        local = super().enforce_timezone(value)
        return local.replace(tzinfo=timezone(local.utcoffset() or timedelta()))


def _make_field(setting: Setting) -> s.Field[Any, Any, Any, Any]:
    """Make a setting's field, with the labels that explain it in the schema."""
    field = make_api_field(setting)
    field.label = setting.label
    if isinstance(setting, Choice) and isinstance(field, s.ChoiceField):
        field.choices = list(setting.choices().items())
    return field


class LeagueSettingsSerializer(s.Serializer[Any]):
    """How a league is run. What is left out keeps its value, or in a new league takes its default."""

    terms = TermsSerializer(required=False, help_text="The clock is that of a match at an agreed time.")

    def get_fields(self) -> dict[str, Any]:
        found = super().get_fields() | {name: _make_field(setting) for name, setting in SETTINGS.items()}
        return {name: found[name] for name in LeaguePlan.__struct_fields__}

    def validate_method(self, method: str) -> SeasonMethod:
        return SeasonMethod(method)


class NewLeague(LeagueAction):
    """Make a league. For organisers. The same name, settings and `key` within a day make no second one."""

    name = s.CharField(max_length=organising.TITLE_LENGTH)
    settings = LeagueSettingsSerializer(required=False)
    key = Action().fields["key"]

    creates = True
    field_at_fault = {"bad-name": "name"}

    def validate_key(self, key: str) -> str:
        """Treat a missing key as one more key, so that a league is never made twice by accident."""
        return key or str(self.initial_data.get("csrfmiddlewaretoken", "none"))

    def perform(self, by: User, name: str, settings: dict[str, Any] | None = None) -> str:
        return organising.create_league(
            name, replace(organising.plan_new_league(), **settings or {}), by=by
        ).id


@extend_schema_serializer(component_name="LeagueChange")
class ChangeLeague(LeagueAction):
    """For organisers. `overdue` and the ranking of nights change at once, the rest from the next season."""

    name = s.CharField(max_length=organising.TITLE_LENGTH, required=False)
    settings = LeagueSettingsSerializer(required=False)
    seen = seen_field("the league")

    field_at_fault = NewLeague.field_at_fault

    def perform(
        self, league_id: str, by: User, seen: str, name: str = "", settings: dict[str, Any] | None = None
    ) -> None:
        # Read under the lock, or two changes at once would each undo the other.
        with writing(lock=LEAGUE.stream(league_id)):
            plan = replace(store.load(LEAGUE, league_id).plan, **settings or {})
            name = name or str(League.objects.get(id=league_id))
            organising.change_league(league_id, name, plan, by=by, seen=seen)


class _PlaceAction(LeagueAction):
    player = s.PrimaryKeyRelatedField(
        queryset=Player.objects.all(), pk_field=IdField(), required=False, help_text="By default, yourself."
    )
    season = s.IntegerField(required=False, help_text="The next season's number. If it is another: 409.")


@extend_schema_serializer(component_name="LeagueJoin")
class Join(_PlaceAction):
    """Take a place in the next season. An organiser may name any player."""

    def perform(self, league_id: str, by: User, player: Player | None = None, **values: Any) -> str:
        organising.join(league_id, [player or by.player], by=by, **values)
        return gettext("You have a place in the next season.")


@extend_schema_serializer(component_name="LeagueLeave")
class Leave(_PlaceAction):
    """Give up a place in the next season. An organiser may name any player."""

    at_once = s.BooleanField(default=False, help_text="Also forfeit what remains of this season.")

    def perform(self, league_id: str, by: User, player: Player | None = None, **values: Any) -> str:
        organising.leave(league_id, player or by.player, by=by, **values)
        return gettext("You will not be in the next season. Any fixtures of this one still stand.")


class AddMembers(LeagueAction):
    """Give several players a place in the next season, as the organiser's checklist does."""

    players = s.PrimaryKeyRelatedField(queryset=Player.objects.all(), pk_field=IdField(), many=True)
    season = s.IntegerField(required=False)

    def perform(self, league_id: str, players: list[Player], **values: Any) -> None:
        if not players:
            raise Refusal("no-players", _("Tick the players to add."))
        organising.join(league_id, players, **values)


class DivisionCountSerializer(s.Serializer[Any]):
    divisions = s.IntegerField(
        min_value=1, max_value=999, required=False, help_text="By default, as many as the settings call for."
    )


class OpenSeason(LeagueAction, DivisionCountSerializer):
    """Close the open season, if there is one, and open the next. For organisers."""

    number = s.IntegerField(
        min_value=1, help_text="If it is open already, nothing changes; if it was opened otherwise: 409."
    )
    first_day = s.DateField()
    moves = s.DictField(
        child=s.IntegerField(min_value=1), required=False, help_text="Other divisions, by player id."
    )
    mark = s.CharField(required=False, help_text="The preview's. If that is out of date: 409.")

    field_at_fault = {"bad-first-day": "first_day", "bad-divisions": "divisions", "bad-move": "moves"}
    perform = staticmethod(seasons.open_season)


class CloseSeason(LeagueAction):
    """Close a season without opening another. For organisers."""

    perform = staticmethod(seasons.close_season)


class CountNight(LeagueAction):
    """Count a tournament in the open season of club nights, or take it out. For organisers."""

    tournament = s.SlugField()
    counted = s.BooleanField(default=True)
    season = s.IntegerField(required=False, help_text="The open season's number. If it is another: 409.")

    perform = staticmethod(seasons.count_night)

    def validate_tournament(self, slug: str) -> Tournament:
        return get_object_or_404(Tournament, slug=slug)


class _AgainstOpponent(LeagueAction):
    opponent = s.CharField(required=False, help_text="Your opponent's id. If you now have another: 409.")


@extend_schema_serializer(component_name="FixtureOffer")
class MakeOffer(_AgainstOpponent):
    """Offer times, or a slow game, or both. It replaces your earlier offer."""

    times = s.ListField(child=_TimeField(), max_length=fixtures.MOST_TIMES, default=list)
    paper = s.BooleanField(default=False, help_text="The times are for play with real cards.")
    slow = s.BooleanField(default=False, help_text="A slow game online would suit you.")
    note = s.CharField(max_length=TEXT_LENGTH, default="", allow_blank=True, help_text="For your opponent.")

    field_at_fault = {"time-past": "times", "time-too-late": "times", "blocked": "note", "too-fast": "note"}
    perform = staticmethod(fixtures.make_offer)


@extend_schema_serializer(component_name="FixtureAccept")
class AcceptOffer(_AgainstOpponent):
    """Take up your opponent's offer. A slow game is made at once, any other at its time."""

    time = _TimeField(allow_null=True, help_text="One of those offered; null for the slow game.")
    paper = s.BooleanField(
        allow_null=True, default=None, help_text="The offer's, as you read it. If it has changed: 409."
    )

    perform = staticmethod(fixtures.accept_offer)


@extend_schema_serializer(component_name="FixtureBackOut")
class BackOut(LeagueAction):
    """Give up an agreed time before it comes."""

    time = _TimeField(required=False, help_text="The agreed time. If it is now another: 409.")

    perform = staticmethod(fixtures.back_out)


@extend_schema_serializer(component_name="FixtureOpponent")
class PlayOnPaper(_AgainstOpponent):
    """Make the game for a match with real cards, so that its result can be reported."""

    perform = staticmethod(fixtures.play_on_paper)


@extend_schema_serializer(component_name="FixtureExtend")
class Extend(LeagueAction):
    """Give the players longer, lifting the forfeit of an unplayed fixture. For organisers."""

    until = _TimeField(help_text="The new deadline.")
    reason = s.CharField(max_length=REASON_LENGTH, help_text="It is kept in the log.")
    seen = s.CharField(required=False, help_text="The fixture's. If that is out of date: 409.")

    field_at_fault = {"bad-extension": "until"}
    perform = staticmethod(fixtures.extend)
