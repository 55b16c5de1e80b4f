"""The set-up page's forms together, and the plan that they ask for."""

import json
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from msgspec.structs import replace

from games.web.table.forms import TermsForm
from piquet_site.core.conditions import applies
from piquet_site.core.digests import digest
from piquet_site.core.pages import refusals_on
from tournaments.domain import draw
from tournaments.domain.duplicate import as_duplicate
from tournaments.domain.plan import Plan
from tournaments.pairing import count_knockout_rounds
from tournaments.services.organising import DETAIL_LENGTHS, TITLE_LENGTH, check_plan, list_field_problems
from tournaments.services.settings import MOST_ROUNDS, SETTINGS

from . import timing
from .event_form import EventForm
from .schedule_form import ScheduleForm
from .setting_fields import (
    fit_points,
    fit_tie_breaks,
    shed_derived,
)
from .titles import move_date

#: The fields that are not under "More choices".
_IN_FRONT = {"title", "venue", "starts", "ends", "repeated", "computers", "same_players", *DETAIL_LENGTHS}
_IN_FRONT |= {name for name, setting in SETTINGS.items() if setting.section == "front"}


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
