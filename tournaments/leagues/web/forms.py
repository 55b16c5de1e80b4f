"""Forms that are sent to an action, and keep what was typed when it is refused."""

from datetime import date, datetime
from typing import Any

from django import forms
from django.http import HttpRequest, QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from msgspec.structs import asdict

from accounts.talk.models import TEXT_LENGTH
from games.api.terms import TermsSerializer
from games.engine import Seat
from games.web.table.forms import TermsForm
from piquet_site.core.errors import Refusal
from tournaments.desk.setting_fields import draw_setting
from tournaments.leagues import actions
from tournaments.leagues.domain.fixtures import Fixture
from tournaments.leagues.domain.plan import LeaguePlan
from tournaments.leagues.services.fixtures import MOST_TIMES, check_time
from tournaments.leagues.services.notes import read_notes
from tournaments.leagues.services.organising import TITLE_LENGTH
from tournaments.leagues.services.seasons import Preview
from tournaments.leagues.services.settings import SETTINGS
from tournaments.services.organising import REASON_LENGTH

_LOCAL = "%Y-%m-%dT%H:%M"


def _time_input(**attrs: str) -> forms.DateTimeInput:
    return forms.DateTimeInput({"type": "datetime-local", **attrs}, format=_LOCAL)


class LeagueActionForm(forms.Form):
    """The fields that a person fills in. A page's hidden inputs go to the action as they are."""

    #: What the action returned, or its `Refusal`.
    answer: Any = None

    def read(self) -> dict[str, Any]:
        """Give what was typed under the action's names."""
        return self.cleaned_data

    def submit(self, request: HttpRequest, action: type[actions.LeagueAction], *ids: object) -> bool:
        """Run the action if the form was sent and is valid, and say whether it was done."""
        if not self.is_valid():
            return False
        sent = {name: value for name, value in request.POST.items() if value}
        self.answer = action(data=sent | self.read()).attempt(request, *ids)
        if isinstance(self.answer, Refusal):
            at_fault = (name for name in self.answer.extra.get("fields", ()) if name in self.fields)
            self.add_error(next(at_fault, None), self.answer.message)
        return not self.errors


class LeagueForm(LeagueActionForm, TermsForm):
    name = forms.CharField(label=_("Name"), max_length=TITLE_LENGTH)

    def __init__(self, data: QueryDict | None, *, plan: LeaguePlan, name: str = "") -> None:
        super().__init__(data, terms=plan.terms, initial=asdict(plan) | {"name": name})
        for key, setting in SETTINGS.items():
            self.fields[key] = field = draw_setting(setting)
            if isinstance(field, forms.ChoiceField):
                field.widget = forms.RadioSelect(choices=field.widget.choices)
        # A slow game's clock is made to fit its window.
        clock: Any = self.fields["clock"]
        clock.choices = [choice for choice in clock.choices if choice[0] != "days"]
        clock.label = _("Clock, online at an agreed time")

    def read(self) -> dict[str, Any]:
        settings = {name: self.cleaned_data[name] for name in SETTINGS}
        terms = TermsSerializer(self.terms()).data
        return {"name": self.cleaned_data["name"], "settings": settings | {"terms": terms}}


class SeasonForm(LeagueActionForm):
    """The first day, and a division for each player of the preview."""

    first_day = forms.DateField(label=_("First day"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))

    def __init__(self, data: QueryDict | None, *, preview: Preview, today: date) -> None:
        super().__init__(data, initial={"first_day": today})
        choices = [(level, level) for level in range(1, len(preview.divisions) + 1)]
        self.level_fields = {}
        for level, players in enumerate(preview.divisions, 1):
            for player in players:
                name = f"level_{player}"
                self.fields[name] = forms.ChoiceField(choices=choices, initial=level, required=False)
                self.level_fields[player] = self[name]

    def read(self) -> dict[str, Any]:
        moves = {player: field.data for player, field in self.level_fields.items() if field.data}
        return {"first_day": self.cleaned_data["first_day"], "moves": moves}


class OfferForm(LeagueActionForm):
    """An offer, with its times in the reader's zone."""

    where = forms.ChoiceField(
        label=_("How I can play at these times"),
        choices={"online": _("Online"), "paper": _("With real cards")},
        widget=forms.RadioSelect,
    )
    slow = forms.BooleanField(label=_("A slow game online would suit me"), required=False)
    note = forms.CharField(
        label=_("A note"),
        help_text=_("Only your opponent reads it."),
        max_length=TEXT_LENGTH,
        required=False,
    )

    def __init__(self, data: QueryDict | None, *, fixture: Fixture, seat: Seat) -> None:
        offer, now = fixture.offers[seat], timezone.now()
        initial = {"where": "paper" if offer and offer.paper else "online", "slow": offer and offer.slow}
        super().__init__(data, initial=initial | {"note": read_notes(fixture, seat)[seat]})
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

    def clean(self) -> None:
        """Mark every bad time at its own box. The action would name only the list."""
        for name, time in self._read_times().items():
            try:
                check_time(self.fixture, time, timezone.now())
            except Refusal as refusal:
                self.add_error(name, refusal.message)

    def read(self) -> dict[str, Any]:
        chosen, times = self.cleaned_data, list(self._read_times().values())
        paper = chosen["where"] == "paper"
        return {"times": times, "paper": paper, "slow": chosen["slow"], "note": chosen["note"]}

    def _read_times(self) -> dict[str, datetime]:
        return {field.name: time for field in self.time_fields if (time := self.cleaned_data.get(field.name))}


class ExtensionForm(LeagueActionForm):
    until = forms.DateTimeField(label=_("New deadline"), widget=_time_input())
    reason = forms.CharField(
        label=_("Reason"), help_text=_("It is kept in the log."), max_length=REASON_LENGTH
    )
