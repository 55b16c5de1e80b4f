"""The forms that set a tournament up and change its settings."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from datetime import datetime, timedelta
from decimal import Decimal
from functools import cached_property
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from accounts.models import Player
from games.web.table.forms import TermsForm
from piquet_site.core.conditions import applies, only_when
from piquet_site.core.digests import digest
from piquet_site.core.fields import NameField
from piquet_site.core.pages import refusals_on
from tournaments.domain import draw
from tournaments.domain.duplicate import MOST_BOARDS, as_duplicate
from tournaments.domain.plan import Plan
from tournaments.models import VENUES
from tournaments.pairing import count_knockout_rounds
from tournaments.presenters.labels import name_tie_break
from tournaments.services.organising import DETAIL_LENGTHS, TITLE_LENGTH, check_plan, list_field_problems
from tournaments.services.settings import MOST_FOR_AN_OUTCOME, MOST_PLAYERS, MOST_ROUNDS, POINTS, SETTINGS
from tournaments.standings import Scheme, TieBreak

from . import timing
from .schedule_form import ScheduleForm
from .services import MOST_COMPUTERS
from .setting_fields import (
    caption,
    fit_points,
    fit_tie_breaks,
    list_formats,
    make_form_field,
    only_where_used,
    read_setting,
    shed_derived,
    show_setting,
)
from .titles import move_date

_TIE_BREAKS = [f"tie_break_{place}" for place in range(1, len(TieBreak) + 1)]
#: The section of each field that the form writes itself. These come before the section's declared settings.
_PLACES = (
    {"duplicate_boards": "duplicate"}
    | dict.fromkeys(POINTS, "points")
    | dict.fromkeys(_TIE_BREAKS, "scoring")
)
#: The fields that are not under "More choices".
_IN_FRONT = {"title", "venue", "starts", "ends", "repeated", "computers", "same_players", *DETAIL_LENGTHS}


def _number(least: int, most: int, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(min_value=least, max_value=most, required=False, **options)


class EventForm(forms.Form):
    """The settings that have a section, points and tie-breaks, and the questions that are not in a plan."""

    title = NameField(label=_("Name"), max_length=TITLE_LENGTH)
    #: The day that a proposed name was written for.
    named_for = forms.DateField(required=False, widget=forms.HiddenInput)
    #: A digest of each setting as the page first showed it.
    seen = forms.JSONField(required=False, widget=forms.HiddenInput)
    venue = forms.ChoiceField(
        choices=[(venue, VENUES[venue]) for venue in ("paper", "online", "mixed")],
        widget=forms.RadioSelect,
        **caption("venue"),
    )
    description = forms.CharField(
        label=_("Description"),
        required=False,
        max_length=DETAIL_LENGTHS["description"],
        widget=forms.Textarea({"rows": 4}),
        help_text=_("Shown on the event's page. You can write **bold**, lists and [links](https://…)."),
    )
    place = NameField(label=_("Place"), required=False, max_length=DETAIL_LENGTHS["place"])
    fee = NameField(
        label=_("Fee"),
        required=False,
        max_length=DETAIL_LENGTHS["fee"],
        help_text=_("Such as “£3 at the door”."),
    )
    players = _number(2, MOST_PLAYERS, label=_("Players or teams expected"), help_text=_("A guess will do."))
    computers = only_when(
        _number(0, MOST_COMPUTERS, label=_("Computer players"), help_text=_("To make up the numbers.")),
        venue=["online"],
    )
    same_players = forms.BooleanField(label=_("Enter the same players"), required=False)
    directors = forms.ModelMultipleChoiceField(
        Player.objects.active().filter(user__isnull=False),
        label=_("Directors"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("They may run this event's desk, and no other. Organisers always may."),
    )

    def __init__(self, data: Any, plan: Plan, initial: dict[str, Any], *, begun: bool) -> None:
        self.settings = {name: setting for name, setting in SETTINGS.items() if setting.section}
        values = {name: show_setting(plan, name) for name in self.settings}
        values |= {name: Decimal(points) / 100 for name, points in asdict(plan.scheme).items()}
        values |= {"duplicate_boards": plan.terms.rules.deals if plan.duplicate else None}
        values |= dict(zip(_TIE_BREAKS, plan.tie_breaks, strict=False))
        super().__init__(data, initial=values | initial)
        for name, setting in self.settings.items():
            self.fields.setdefault(name, make_form_field(name)).disabled = begun and setting.fixed
        # On a ladder, the players of each challenge choose.
        only_when(self.fields["venue"], format=list_formats(lambda each: not each.by_arrangement))
        boards = _number(1, MOST_BOARDS, disabled=begun, **caption("duplicate"))
        self.fields["duplicate_boards"] = only_where_used("duplicate", boards)
        for name, (label, _short) in POINTS.items():
            self.fields[name] = forms.DecimalField(
                label=label, min_value=0, max_value=MOST_FOR_AN_OUTCOME, decimal_places=2
            )
        choices = [("", "–"), *((each.value, name_tie_break(each)) for each in TieBreak)]
        for place, name in enumerate(_TIE_BREAKS, 1):
            self.fields[name] = forms.ChoiceField(
                label=gettext("Tie-break %d") % place, choices=choices, required=False
            )

    @cached_property
    def sections(self) -> dict[str, dict[str, list[Any]]]:
        """For each section of the page, its `boxes` and `ticks`, and their `errors`."""
        places = _PLACES | {name: str(setting.section) for name, setting in self.settings.items()}
        sections: dict[str, dict[str, list[Any]]] = {}
        for name, place in places.items():
            section = sections.setdefault(place, {"boxes": [], "ticks": [], "errors": []})
            section["ticks" if self[name].widget_type == "checkbox" else "boxes"].append(self[name])
            section["errors"] += self[name].errors
        return sections

    def apply(self, plan: Plan) -> Plan:
        chosen = self.cleaned_data
        editable = [name for name in self.settings if not self.fields[name].disabled]
        return replace(
            plan,
            **{name: read_setting(plan, name, chosen[name]) for name in editable},
            scheme=Scheme(**{name: int(chosen[name] * 100) for name in POINTS}),
            tie_breaks=tuple(dict.fromkeys(TieBreak(chosen[name]) for name in _TIE_BREAKS if chosen[name])),
        )


class Setup:
    """The three forms of the set-up page. After `is_valid`, `plan` is the plan that they ask for."""

    def __init__(
        self,
        data: QueryDict | None = None,
        *,
        plan: Plan | None = None,
        preset: Plan | None = None,
        weeks_later: int = 0,
        usual_start: datetime | None = None,
        begun: bool = False,
        without: Sequence[str] = (),
        **initial: Any,
    ) -> None:
        """Give the `plan` of an event that is changed or copied, or the `preset` from which a new one starts."""
        self.plan, self.begun = plan or preset or Plan(), begun
        self.posted, self.is_stale, self.drops_tie_breaks = data, False, False
        self.event = EventForm(data, self.plan, {"rounds": plan and plan.rounds} | initial, begun=begun)
        self.schedule = ScheduleForm(data, plan, weeks_later, usual_start)
        # Online, a round waits for its slowest table. So a new event has a clock, unless it is on paper.
        self.terms = TermsForm(data, terms=self.plan.terms, initial={} if plan else {"clock": "minutes"})
        for name in without:
            del self.event.fields[name]
        for field in self.terms.fields.values():
            field.disabled = begun
        self.forms = (self.event, self.schedule, self.terms)

    def guard_against_changes(self) -> None:
        """Refuse a page drawn before the settings last changed, and fill in their new values."""
        fields = [field for form in self.forms for field in form if field.name not in ("seen", "players")]
        now = {field.name: [digest(field.initial)[:8], field.field.disabled] for field in fields}
        self.event.initial["seen"] = now
        if self.posted is None or not isinstance(seen := self._read_seen(), dict):
            return
        changed = [field for field in fields if seen.get(field.name) != now[field.name]]
        self.is_stale, self.posted = bool(changed), self.posted.copy()
        self.posted["seen"] = json.dumps(now)
        for field in changed:
            values = field.initial if isinstance(field.initial, list) else [field.initial]
            self.posted.setlist(field.name, [str(value) for value in values if value is not None])
        if self.is_stale:
            self._clean(self.posted)
            for field in changed:
                if seen.get(field.name) != [now[field.name][0], not field.field.disabled]:
                    field.form.add_error(field.name, gettext("Changed while you had this page open."))

    def is_valid(self) -> bool:
        if self.posted is None or self.is_stale or not self._clean(self.posted):
            return False
        old = self.plan
        plan = fit_points(old, shed_derived(old, self.event.apply(old), SETTINGS))
        self.drops_tie_breaks = fit_tie_breaks(plan) != plan.tie_breaks
        plan = replace(plan, tie_breaks=fit_tie_breaks(plan))
        if not self.begun:
            plan = replace(plan, terms=self.terms.terms(), duplicate=False)
            if boards := self.event.cleaned_data["duplicate_boards"]:
                plan = as_duplicate(plan, boards)
        weekly, plan = self.schedule.cleaned_data["pace"] == "weekly", self.schedule.apply(plan)
        if self.schedule.errors:
            return False
        self.plan = plan
        self._take_proposal()
        if weekly and self.rounds:
            self.plan = self.schedule.apply_weeks(self.plan, min(self.rounds, MOST_ROUNDS))
        elif weekly:
            self.event.add_error(
                "players", gettext("Say how many you expect, so that we can count the weeks.")
            )
        with refusals_on(self.event):
            check_plan(self.plan)
        self._check_field(old)
        return not self.has_errors

    @property
    def has_errors(self) -> bool:
        return any(form.errors for form in self.forms)

    @property
    def title(self) -> str:
        """The name, with any date in a proposed one moved to the day of the start."""
        title, old = str(self.event.cleaned_data["title"]), self.event.cleaned_data["named_for"]
        starts = self.schedule.cleaned_data["starts"]
        return move_date(title, old, starts.date())[:TITLE_LENGTH] if old and starts else title

    @property
    def details(self) -> dict[str, str]:
        return {name: self.event.cleaned_data[name].replace("\r\n", "\n") for name in DETAIL_LENGTHS}

    @property
    def has_folded_errors(self) -> bool:
        """Whether anything is wrong under "More choices", or with the answers as a whole."""
        return any(form.errors.keys() - _IN_FRONT for form in self.forms)

    @property
    def players(self) -> int | None:
        return self.event.cleaned_data.get("players") or self.plan.limit

    @property
    def rounds(self) -> int | None:
        """The rounds of the whole event, or None if they depend on an unknown number of players."""
        known = self.players or self.plan.stage.has_chosen_rounds
        return draw.count_planned_rounds(self.plan, self.players or 0) if known else None

    @property
    def available(self) -> timedelta | None:
        """The time from start to end, unless the rounds have set times."""
        if self.plan.ends_at is None or self.plan.pace == "times":
            return None
        return self.plan.ends_at - (self.plan.starts_at or self.schedule.now)

    def _check_field(self, old: Plan) -> None:
        """Refuse a format that those expected cannot play. Entries that are still coming in stop no other change."""
        expected = self.event.cleaned_data.get("players")
        problems = list_field_problems(self.plan, expected) if expected and not self.begun else []
        if problems and (
            self.event["players"].initial != expected or problems != list_field_problems(old, expected)
        ):
            self.event.add_error("players", forms.ValidationError(problems[0], "impossible"))

    def _read_seen(self) -> object:
        with suppress(forms.ValidationError):
            return self.event.fields["seen"].clean(self.event["seen"].data)
        return None

    def _clean(self, posted: QueryDict) -> bool:
        """Check the answers that apply. A form that comes back still shows all that was typed."""
        answers = self._drop_hidden_answers(posted)
        for form in self.forms:
            form.data = answers
            form.full_clean()
            form.data = posted
            for name, field in form.fields.items():
                if field.disabled:  # The API allows values that the page would not.
                    form.errors.pop(name, None)
        return not self.has_errors

    def _drop_hidden_answers(self, posted: QueryDict) -> QueryDict:
        """Leave out the answers to questions that the page hides, so that none is a reason to refuse it."""
        answers = posted.copy()
        answers.setdefault("format", self.plan.format)  # It is not posted once play has begun.
        answers["clock"] = "none" if posted.get("venue") == "paper" else posted.get("clock", "none")
        for form in self.forms:
            for name, field in form.fields.items():
                if not applies(field, answers):
                    answers.pop(name, None)
        if not applies(self.event.fields["venue"], answers):
            answers["venue"] = "online"
        # Left empty, the rounds would be proposed afresh.
        if posted.get("rounds"):
            answers.setdefault("rounds", str(self.plan.rounds))
        return answers

    def _take_proposal(self) -> None:
        """Fill in the rounds if they were left open, and with them the moment for calling time."""
        plan, chosen, available = self.plan, self.event.cleaned_data["rounds"], self.available
        if not plan.has_rounds:
            return
        if plan.round_times:
            proposed = max(len(plan.round_times) + 1 - count_knockout_rounds(plan.playoff), 1)
        else:
            proposed = timing.propose_rounds(plan, available, self.players)
        self.plan = replace(plan, rounds=chosen or proposed)
        if available and self.rounds and not (chosen or plan.round_length):
            length = timing.propose_round_length(self.plan, self.rounds, available)
            self.plan = replace(self.plan, round_length=int(length.total_seconds()))
