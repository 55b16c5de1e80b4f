"""The serializers of the organiser's API."""

from collections.abc import Iterable
from dataclasses import asdict
from decimal import Decimal
from typing import Any, get_args

import msgspec
from django.utils import timezone
from msgspec.structs import replace
from rest_framework import serializers as s

from accounts.models import Player, User
from games.api.terms import TermsSerializer
from games.services.usual_terms import usual_terms
from piquet_site.core.actions import Action
from piquet_site.core.api.parsing import IdField
from piquet_site.core.names import clean_name
from tournaments.api.serializers import (
    EntrantSerializer,
    RoundMatchSerializer,
    SitOutSerializer,
    describe_entry,
    describe_match,
    describe_sit_outs,
)
from tournaments.domain import schedule
from tournaments.domain.plan import Plan
from tournaments.domain.state import Entry
from tournaments.models import Tournament
from tournaments.presenters.evening import Evening
from tournaments.services.entrants import Entrant
from tournaments.services.organising import DETAIL_LENGTHS, TITLE_LENGTH, read_details
from tournaments.services.settings import MOST_FOR_AN_OUTCOME, MOST_ROUNDS, POINTS, SETTINGS, list_settings
from tournaments.standings import Scheme, TieBreak

from . import format_serializers as formats
from . import overview, subjects, timing
from .access import Desk
from .services import create_event
from .setting_fields import check_year, fit_points, fit_tie_breaks, make_api_field, shed_derived


def _time(**options: Any) -> s.DateTimeField:
    return s.DateTimeField(validators=[check_year], **options)


class PointsSerializer(s.Serializer[Any]):
    """What each outcome earns, to two decimal places."""

    def get_fields(self) -> dict[str, Any]:
        bounds: dict[str, Any] = {"min_value": Decimal(0), "max_value": Decimal(MOST_FOR_AN_OUTCOME)}
        return {
            name: s.DecimalField(5, 2, coerce_to_string=False, required=False, **bounds) for name in POINTS
        }

    def validate(self, attrs: dict[str, Decimal]) -> dict[str, int]:
        return {name: int(points * 100) for name, points in attrs.items()}

    def to_representation(self, instance: Scheme) -> dict[str, float]:
        return {name: hundredths / 100 for name, hundredths in asdict(instance).items()}


class SettingsSerializer(s.Serializer[Any]):
    """How a tournament is run. What is left out keeps its value, or in a new tournament takes its default."""

    terms = TermsSerializer(required=False)
    starts_at = _time(required=False, allow_null=True)
    ends_at = _time(required=False, allow_null=True)
    round_times = s.ListField(
        child=_time(), required=False, max_length=MOST_ROUNDS, help_text=SETTINGS["round_times"].api_help
    )
    scheme = PointsSerializer(required=False)
    tie_breaks = s.ListField(
        child=s.ChoiceField([each.value for each in TieBreak]), required=False, max_length=len(TieBreak)
    )

    def get_fields(self) -> dict[str, Any]:
        own = super().get_fields()
        return {name: own.get(name) or make_api_field(setting) for name, setting in list_settings().items()}


def apply_settings(plan: Plan, settings: dict[str, Any]) -> Plan:
    old = plan
    changed = replace(plan, **settings | {"scheme": asdict(plan.scheme) | settings.get("scheme", {})})
    # The round trip gives each value the plan's own type: tuples, enums and the scheme.
    plan = msgspec.convert(msgspec.to_builtins(changed), Plan)
    # A new format sheds what it cannot use, unless the request asks for that too.
    if not SETTINGS["playoff"].suits(plan) and "playoff" not in settings:
        plan = replace(plan, playoff=0)
    plan = shed_derived(old, plan, settings)
    plan = plan if "scheme" in settings else fit_points(old, plan)
    return plan if "tie_breaks" in settings else replace(plan, tie_breaks=fit_tie_breaks(plan))


class TournamentChangeSerializer(s.Serializer[Any]):
    name = s.CharField(max_length=TITLE_LENGTH, required=False)
    description = s.CharField(
        max_length=DETAIL_LENGTHS["description"], required=False, allow_blank=True, help_text="In Markdown."
    )
    place = s.CharField(max_length=DETAIL_LENGTHS["place"], required=False, allow_blank=True)
    fee = s.CharField(max_length=DETAIL_LENGTHS["fee"], required=False, allow_blank=True)
    settings = SettingsSerializer(required=False)
    directors = s.PrimaryKeyRelatedField(
        queryset=Player.objects.active().filter(user__isnull=False),
        pk_field=IdField(),
        many=True,
        required=False,
        help_text="Players with a login, who may run this desk. Only an organiser may name them.",
    )

    def validate_name(self, name: str) -> str:
        if not (name := clean_name(name)):
            self.fields["name"].fail("blank")
        return name


class NewTournamentSerializer(TournamentChangeSerializer, Action):
    name = s.CharField(max_length=TITLE_LENGTH)

    creates = True

    def perform(
        self,
        user: User,
        name: str,
        settings: dict[str, Any] | None = None,
        directors: Iterable[Player] = (),
        **details: str,
    ) -> str:
        plan = apply_settings(Plan(terms=usual_terms()), settings or {})
        return create_event(name, plan, details, directors, by=user).slug


class DeskEntrySerializer(EntrantSerializer):
    rating = s.IntegerField(help_text="By which the player is seeded.")
    half_byes = s.ListField(child=s.IntegerField(), help_text="Those of `byes` that earn points.")
    spare = s.BooleanField()
    online = s.BooleanField()
    table = s.IntegerField(allow_null=True, help_text="A fixed table.")


class DeskMatchSerializer(RoundMatchSerializer):
    round = s.IntegerField(help_text="With no rounds, a serial number that actions take in the same way.")
    unconfirmed = s.BooleanField()
    disputed = s.BooleanField()
    seen = s.CharField(help_text="Names the match as it stands, for an action on it. Empty in a draft.")


class DeskRoundSerializer(s.Serializer[Any]):
    number = s.IntegerField()
    draft = s.BooleanField()
    seen = s.CharField(help_text="Names these pairings, for an action on them.")
    matches = DeskMatchSerializer(many=True)
    team_matches = formats.DeskTeamMatchSerializer(many=True, help_text="Once it is published.")
    sit_outs = SitOutSerializer(many=True)


class DeskTieSerializer(s.Serializer[Any]):
    players = s.ListField(child=s.CharField())
    places = s.IntegerField(help_text="How many of them can qualify.")


class DeskSerializer(s.Serializer[Any]):
    """A tournament as its desk sees it."""

    slug = s.CharField(source="t.slug")
    name = s.CharField()
    description = s.CharField()
    place = s.CharField()
    fee = s.CharField()
    status = s.ChoiceField(Tournament.Status.values, source="t.status")
    paused = s.BooleanField(source="t.paused")
    settings = SettingsSerializer(source="t.plan")
    directors = s.ListField(child=s.CharField(), source="t.directors")
    step = s.ChoiceField(get_args(overview.Step), help_text="The next thing to do.")
    expected_finish = s.DateTimeField(allow_null=True)
    entries = DeskEntrySerializer(many=True)
    apart = s.ListField(child=s.ListField(child=s.CharField()))
    round = DeskRoundSerializer(allow_null=True, help_text="The draft, or else the latest round.")
    groups = formats.DeskGroupSerializer(many=True)
    teams = formats.DeskTeamSerializer(many=True)
    queue = formats.DeskQueueSerializer(allow_null=True, help_text="At a drop-in.")
    matches = DeskMatchSerializer(
        many=True, help_text="With no rounds: those in play, then the latest 50 results."
    )
    warnings = s.ListField(child=s.CharField(), help_text="Rematches and second byes in the draft.")
    tie = DeskTieSerializer(allow_null=True, help_text="For the last places in the playoff.")
    message = s.CharField(
        help_text="What the desk would say of the action just done, such as who was left out."
    )


def describe_desk(desk: Desk, message: str = "") -> dict[str, Any]:
    t, shown = desk.t, overview.find_round(desk)
    return {
        "t": t,
        "name": str(desk.tournament),
        **read_details(t),
        "step": overview.find_step(t),
        "expected_finish": timing.expect_finish(t, timezone.now()),
        "entries": [_describe_entry(entry, desk.players[entry.player]) for entry in t.entries.values()],
        "apart": sorted(t.apart),
        "round": shown and _describe_round(desk, shown),
        "groups": formats.describe_groups(desk),
        "teams": formats.describe_teams(desk),
        "queue": formats.describe_queue(desk),
        "matches": [] if t.plan.has_rounds else _describe_latest(desk),
        "warnings": overview.list_warnings(t),
        "tie": schedule.find_open_tie(t),
        "message": message,
    }


def _describe_entry(entry: Entry, player: Entrant) -> dict[str, Any]:
    half_byes = sorted(number for number, kind in entry.byes.items() if kind == "half-bye")
    seating = msgspec.structs.asdict(entry.seating)
    return describe_entry(entry, player) | seating | {"rating": entry.rating, "half_byes": half_byes}


def _describe_match(row: overview.DeskRow) -> dict[str, Any]:
    flags = {"paper": row.paper, "unconfirmed": row.is_unconfirmed, "disputed": bool(row.disputed_game)}
    return describe_match(row) | flags | {"round": row.match.round, "seen": row.seen}


def _describe_latest(desk: Desk) -> list[dict[str, Any]]:
    evening = Evening(desk.t, desk.players)
    matches = [*(row.match for row in evening.playing), *evening.finished[:50]]
    return [_describe_match(row) for row in overview.list_matches(desk, matches)]


def _describe_round(desk: Desk, shown: overview.RoundRows) -> dict[str, Any]:
    return {
        "number": shown.number,
        "draft": shown.is_draft,
        "seen": subjects.of_round(desk).token,
        "matches": [_describe_match(row) for row in shown.tables],
        "team_matches": formats.describe_team_matches(desk, shown),
        "sit_outs": describe_sit_outs(shown.sheet, desk.players),
    }
