"""Making a league, changing its settings, and joining or leaving it."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema_serializer
from msgspec.structs import replace
from rest_framework import serializers as s

from accounts.models import Player, User
from games.api.terms import TermsSerializer
from games.eventlog import store
from piquet_site.core.actions import Action, seen_field
from piquet_site.core.api.parsing import IdField
from piquet_site.core.transactions import writing
from tournaments.leagues.domain.evolve import LEAGUE
from tournaments.leagues.domain.plan import LeaguePlan
from tournaments.leagues.labels import METHODS, OVERDUE_RULES
from tournaments.leagues.models import KINDS, League
from tournaments.leagues.services import organising
from tournaments.standings import SeasonMethod

from .base import LeagueAction


def _number_field(name: str, label: Any, help_text: Any = None) -> s.IntegerField:
    least, most = organising.LIMITS[name]
    return s.IntegerField(label=label, help_text=help_text, min_value=least, max_value=most, required=False)


# The settings page draws its fields from these.
class LeagueSettingsSerializer(s.Serializer[Any]):
    """How a league is run. What is left out keeps its value, or in a new league takes its default."""

    kind = s.ChoiceField(list(KINDS.items()), label=_("A season is made of"), required=False)
    terms = TermsSerializer(required=False, help_text="The clock is that of a match at an agreed time.")
    games = _number_field("games", _("Games in a match"))
    rated = s.BooleanField(label=_("Games are rated"), required=False)
    double = s.BooleanField(label=_("Each pair meets twice"), required=False)
    division_size = _number_field("division_size", _("Most players in a division"))
    promoted = _number_field("promoted", _("Players up and down"))
    window_days = _number_field("window_days", _("Days for each round"))
    overdue = s.ChoiceField(
        list(OVERDUE_RULES.items()), label=_("When a fixture is not played in time"), required=False
    )
    method = s.ChoiceField(list(METHODS.items()), label=_("Rank by"), required=False)
    best = _number_field("best", _("Best nights that count"))
    min_nights = _number_field(
        "min_nights", _("Nights needed to qualify"), _("Those with fewer rank below the rest.")
    )

    def validate_method(self, method: str) -> SeasonMethod:
        return SeasonMethod(method)


class NewLeague(LeagueAction):
    """Make a league. For organisers. The same name, settings and `key` within a day make no second one."""

    name = s.CharField(label=_("Name"), max_length=organising.TITLE_LENGTH)
    settings = LeagueSettingsSerializer(required=False)
    key = Action().fields["key"]

    creates = True
    field_at_fault = {"bad-name": "name"}

    def validate_key(self, key: str) -> str:
        """Treat a missing key as one more key, so that a league is never made twice by accident."""
        return key or str(self.initial_data.get("csrfmiddlewaretoken", "none"))

    def perform(self, by: User, name: str, settings: dict[str, Any] | None = None) -> str:
        return organising.create_league(name, LeaguePlan(**settings or {}), by=by).id


@extend_schema_serializer(component_name="LeagueChange")
class ChangeLeague(LeagueAction):
    """For organisers. `overdue` and the ranking of nights change at once, the rest from the next season."""

    name = s.CharField(label=_("Name"), max_length=organising.TITLE_LENGTH, required=False)
    settings = LeagueSettingsSerializer(required=False)
    seen = seen_field("the league")

    field_at_fault = NewLeague.field_at_fault

    def perform(
        self, by: User, league_id: str, seen: str, name: str = "", settings: dict[str, Any] | None = None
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

    def perform(self, by: User, league_id: str, player: Player | None = None, **values: Any) -> None:
        organising.join(league_id, [player or by.player], by=by, **values)


@extend_schema_serializer(component_name="LeagueLeave")
class Leave(_PlaceAction):
    """Give up a place in the next season. An organiser may name any player."""

    at_once = s.BooleanField(default=False, help_text="Also forfeit what remains of this season.")

    def perform(self, by: User, league_id: str, player: Player | None = None, **values: Any) -> None:
        organising.leave(league_id, player or by.player, by=by, **values)


class AddMembers(LeagueAction):
    """Give several players a place in the next season, as the organiser's checklist does."""

    players = s.PrimaryKeyRelatedField(
        queryset=Player.objects.people().active(), pk_field=IdField(), many=True
    )
    season = s.IntegerField(required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if not attrs["players"]:
            raise s.ValidationError(_("Tick the players to add."))
        return attrs

    def perform(self, by: User, league_id: str, **values: Any) -> None:
        organising.join(league_id, by=by, **values)
