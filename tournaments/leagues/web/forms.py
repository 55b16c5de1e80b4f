from datetime import datetime
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from msgspec.structs import asdict

from accounts.models import Player
from games.web.table.forms import TermsForm
from piquet_site.core.errors import Refusal
from tournaments.leagues.domain.fixtures import Fixture
from tournaments.leagues.domain.plan import LeaguePlan
from tournaments.leagues.labels import METHODS, OVERDUE_RULES
from tournaments.leagues.models import KINDS
from tournaments.leagues.services.fixtures import MOST_TIMES, check_time
from tournaments.leagues.services.organising import LIMITS, TITLE_LENGTH
from tournaments.leagues.services.seasons import Preview
from tournaments.models import Tournament
from tournaments.services.organising import REASON_LENGTH
from tournaments.standings import SeasonMethod

_LOCAL = "%Y-%m-%dT%H:%M"


def _number(name: str, label: Any, help_text: Any = "") -> forms.IntegerField:
    least, most = LIMITS[name]
    return forms.IntegerField(label=label, help_text=help_text, min_value=least, max_value=most)


def _time_input(**attrs: str) -> forms.DateTimeInput:
    return forms.DateTimeInput({"type": "datetime-local", **attrs}, format=_LOCAL)


class LeagueForm(TermsForm):
    title = forms.CharField(label=_("Name"), max_length=TITLE_LENGTH)
    kind = forms.ChoiceField(label=_("A season is made of"), choices=KINDS, widget=forms.RadioSelect)
    division_size = _number("division_size", _("Most players in a division"))
    promoted = _number("promoted", _("Players up and down"))
    window_days = _number("window_days", _("Days for each round"))
    games = _number("games", _("Games in a match"))
    double = forms.BooleanField(label=_("Each pair meets twice"), required=False)
    rated = forms.BooleanField(label=_("Games are rated"), required=False)
    overdue = forms.ChoiceField(
        label=_("When a fixture is not played in time"), choices=OVERDUE_RULES, widget=forms.RadioSelect
    )
    method = forms.TypedChoiceField(
        label=_("Rank by"), choices=METHODS, coerce=SeasonMethod, widget=forms.RadioSelect
    )
    best = _number("best", _("Best nights that count"))
    min_nights = _number(
        "min_nights", _("Nights needed to qualify"), _("Those with fewer rank below the rest.")
    )
    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, *args: Any, plan: LeaguePlan, title: str = "", seen: str = "") -> None:
        super().__init__(*args, terms=plan.terms, initial=asdict(plan) | {"title": title, "seen": seen})
        # A slow game's clock is made to fit its window.
        clock: Any = self.fields["clock"]
        clock.choices = [choice for choice in clock.choices if choice[0] != "days"]
        clock.label = _("Clock, online at an agreed time")

    def plan(self) -> LeaguePlan:
        chosen = self.cleaned_data | {"terms": self.terms()}
        return LeaguePlan(**{name: chosen[name] for name in LeaguePlan.__struct_fields__})


class SeenSeasonForm(forms.Form):
    """The season that a page was about when it was drawn."""

    season = forms.IntegerField(required=False)


def read_season(data: QueryDict) -> int | None:
    form = SeenSeasonForm(data)
    if not form.is_valid():
        raise Refusal("bad-season", _("A season is given by its number."))
    season: int | None = form.cleaned_data["season"]
    return season


class MembersForm(forms.Form):
    players = forms.ModelMultipleChoiceField(
        Player.objects.people().active(), label=_("Players"), widget=forms.CheckboxSelectMultiple
    )


class NightForm(forms.Form):
    tournament = forms.ModelChoiceField(Tournament.objects.filter(parent=""), label=_("Tournament"))


class DivisionsForm(forms.Form):
    divisions = forms.IntegerField(label=_("Divisions"), min_value=1, max_value=999, required=False)


class SeasonForm(DivisionsForm):
    """Opens a season as its preview showed it, but for the players whom the organiser moves."""

    season = forms.IntegerField(widget=forms.HiddenInput)
    mark = forms.CharField(widget=forms.HiddenInput)
    first_day = forms.DateField(label=_("First day"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))

    def __init__(self, *args: Any, preview: Preview, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial = {"season": preview.season, "mark": preview.mark, **self.initial}
        self.levels = {p: level for level, players in enumerate(preview.divisions, 1) for p in players}
        choices = [(level, level) for level in range(1, len(preview.divisions) + 1)]
        for player, level in self.levels.items():
            self.fields[f"level_{player}"] = forms.TypedChoiceField(
                choices=choices, coerce=int, initial=level, required=False
            )

    def moves(self) -> dict[str, int]:
        return {
            player: self.cleaned_data[f"level_{player}"] or level for player, level in self.levels.items()
        }


class OfferForm(forms.Form):
    """Its times are in the reader's zone."""

    where = forms.ChoiceField(
        label=_("At these times I can play"),
        choices={"online": _("online"), "paper": _("with real cards")},
        widget=forms.RadioSelect,
    )
    slow = forms.BooleanField(label=_("A slow game online would suit me"), required=False)
    opponent = forms.CharField(required=False)

    def __init__(self, data: QueryDict | None = None, *, fixture: Fixture, seat: int) -> None:
        offer, now = fixture.offers[seat], timezone.now()
        initial = {"where": "paper" if offer and offer.paper else "online", "slow": offer and offer.slow}
        super().__init__(data, initial=initial)
        self.fixture, earlier = fixture, dict(enumerate((t for t in offer.times if t > now) if offer else ()))
        bounds = {"min": now, "max": fixture.closes_at}
        widget = _time_input(**{name: f"{timezone.localtime(at):{_LOCAL}}" for name, at in bounds.items()})
        for index in range(MOST_TIMES):
            self.fields[f"time_{index}"] = forms.DateTimeField(
                label=_("Time %d") % (index + 1), initial=earlier.get(index), widget=widget, required=False
            )

    @property
    def time_fields(self) -> list[forms.BoundField]:
        return [self[f"time_{index}"] for index in range(MOST_TIMES)]

    def times(self) -> dict[str, datetime]:
        return {field.name: time for field in self.time_fields if (time := self.cleaned_data.get(field.name))}

    def clean(self) -> None:
        for name, time in self.times().items():
            try:
                check_time(self.fixture, time, timezone.now())
            except Refusal as refusal:
                self.add_error(name, refusal.message)


class AcceptForm(forms.Form):
    """With no time, it takes the slow game."""

    time = forms.DateTimeField(required=False)
    paper = forms.NullBooleanField()
    opponent = forms.CharField(required=False)


class BackOutForm(forms.Form):
    time = forms.DateTimeField(required=False)


class ExtensionForm(forms.Form):
    until = forms.DateTimeField(label=_("New deadline"), widget=_time_input())
    reason = forms.CharField(
        label=_("Reason"), max_length=REASON_LENGTH, help_text=_("It is kept in the log.")
    )
