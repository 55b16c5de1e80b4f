"""Setting a tournament up, and changing its settings."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from accounts.models import Player
from games.web.table.forms import TermsForm
from piquet_site.core.errors import Refusal
from piquet_site.core.fields import NameField
from piquet_site.core.once import digest
from tournaments.domain import draw
from tournaments.domain.duplicate import MOST_BOARDS, as_duplicate
from tournaments.domain.plan import Plan
from tournaments.models import FORMATS, VENUES
from tournaments.presenters.labels import name_tie_break
from tournaments.services.organising import (
    FIXED_ONCE_BEGUN,
    MOST_GAMES,
    MOST_PLAYERS,
    MOST_ROUNDS,
    TITLE_LENGTH,
    check_plan,
)
from tournaments.standings import Scheme, TieBreak

from . import timing
from .applicable import drop_hidden_answers, fit_tie_breaks
from .schedule_form import ScheduleForm
from .services import MOST_COMPUTERS
from .titles import move_date

#: Fields that are a plan's as they stand.
_PLAIN = ("venue", "format", "third_place", "games", "best_of", "rated", "limit", "check_in", "margin_cap")
_POINTS = {"win": _("A win"), "draw": _("A draw"), "bye": _("A bye"), "half_bye": _("A requested bye")}
_TIE_BREAKS = [f"tie_break_{place}" for place in range(1, len(TieBreak) + 1)]


def _number(label: Any, least: int, most: int, help_text: Any = "") -> forms.IntegerField:
    return forms.IntegerField(
        label=label, min_value=least, max_value=most, required=False, help_text=help_text
    )


class EventForm(forms.Form):
    """Every question but those of time and of the game's terms."""

    title = NameField(label=_("Name"), max_length=TITLE_LENGTH)
    #: The day that a proposed name was written for.
    named_for = forms.DateField(required=False, widget=forms.HiddenInput)
    #: A digest of each setting as the page first showed it.
    seen = forms.JSONField(required=False, widget=forms.HiddenInput)
    venue = forms.ChoiceField(
        label=_("Played"),
        choices=[(venue, VENUES[venue]) for venue in ("paper", "online", "mixed")],
        widget=forms.RadioSelect,
    )
    players = _number(_("Players expected"), 2, MOST_PLAYERS, _("A guess will do."))
    format = forms.ChoiceField(label=_("Format"), choices=FORMATS)
    rounds = _number(_("Rounds"), 1, MOST_ROUNDS, _("Optional: see the proposal."))

    playoff = _number(
        _("Playoff of the top"), 2, MOST_PLAYERS, _("A knockout after a Swiss or a round robin.")
    )
    third_place = forms.BooleanField(label=_("A knockout has a match for third place"), required=False)
    games = forms.IntegerField(label=_("Games in a match"), min_value=1, max_value=MOST_GAMES)
    best_of = forms.BooleanField(label=_("Stop once the match is decided (best of so many)"), required=False)
    boards = _number(
        _("Boards in a match"),
        1,
        MOST_BOARDS,
        _("Give a number, and every table gets the same cards. It takes six players or more."),
    )
    board_cap = _number(_("Most that a board can win"), 1, 9999)
    rated = forms.BooleanField(label=_("Games count towards ratings"), required=False)

    limit = _number(_("Most players"), 2, MOST_PLAYERS, _("Those who come after join a waiting list."))
    check_in = forms.BooleanField(label=_("Pair only those who have checked in"), required=False)
    computers = _number(_("Computer players"), 0, MOST_COMPUTERS, _("To make up the numbers."))
    same_players = forms.BooleanField(label=_("Enter the same players"), required=False)
    directors = forms.ModelMultipleChoiceField(
        Player.objects.active().filter(user__isnull=False),
        label=_("Directors"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("They may run this event's desk, and no other. Organisers always may."),
    )
    margin_cap = _number(_("Cap on a match's margin"), 1, 9999)

    def __init__(self, data: Any, plan: Plan, initial: dict[str, Any]) -> None:
        values = {name: getattr(plan, name) for name in _PLAIN} | {"playoff": plan.playoff or None}
        values |= {name: Decimal(points) / 100 for name, points in asdict(plan.scheme).items()}
        values |= {"boards": plan.terms.rules.deals if plan.duplicate else None, "board_cap": plan.board_cap}
        values |= dict(zip(_TIE_BREAKS, plan.tie_breaks, strict=False))
        super().__init__(data, initial=values | initial)
        for name, label in _POINTS.items():
            self.fields[name] = forms.DecimalField(label=label, min_value=0, max_value=100, decimal_places=2)
        choices = [("", "–"), *((each.value, name_tie_break(each)) for each in TieBreak)]
        for place, name in enumerate(_TIE_BREAKS, 1):
            self.fields[name] = forms.ChoiceField(
                label=gettext("Tie-break %d") % place, choices=choices, required=False
            )

    @property
    def scoring_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in _POINTS]

    @property
    def tie_break_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in _TIE_BREAKS]

    @property
    def has_scoring_errors(self) -> bool:
        return any(name in self.errors for name in (*_POINTS, *_TIE_BREAKS, "margin_cap"))

    def apply(self, plan: Plan) -> Plan:
        chosen = self.cleaned_data
        return replace(
            plan,
            **{name: chosen[name] for name in _PLAIN if not self.fields[name].disabled},
            playoff=chosen["playoff"] or 0,
            board_cap=chosen.get("board_cap") or plan.board_cap,
            scheme=Scheme(**{name: int(chosen[name] * 100) for name in _POINTS}),
            tie_breaks=tuple(dict.fromkeys(TieBreak(chosen[name]) for name in _TIE_BREAKS if chosen[name])),
        )


class Setup:
    """The three forms of the page. Once `is_valid`, `plan` is what they ask for."""

    def __init__(
        self,
        data: QueryDict | None = None,
        *,
        plan: Plan | None = None,
        weeks_later: int = 0,
        usual_start: datetime | None = None,
        begun: bool = False,
        without: Sequence[str] = (),
        **initial: Any,
    ) -> None:
        self.plan, self.begun = plan or Plan(venue="paper"), begun
        self.posted, self.is_stale, self.drops_tie_breaks = data, False, False
        self.event = EventForm(data, self.plan, {"rounds": plan and plan.rounds} | initial)
        self.schedule = ScheduleForm(data, plan=plan, weeks_later=weeks_later, usual_start=usual_start)
        # Online, a round waits for its slowest table. So a new event has a clock, unless it is on paper.
        self.terms = TermsForm(data, terms=self.plan.terms, initial={} if plan else {"clock": "minutes"})
        for name in without:
            del self.event.fields[name]
        if begun:
            fixed = [
                field for name, field in self.event.fields.items() if name in (*FIXED_ONCE_BEGUN, "boards")
            ]
            for field in (*fixed, *self.terms.fields.values()):
                field.disabled = True
        self.forms = (self.event, self.schedule, self.terms)

    def guard_against_changes(self) -> None:
        """If the settings have changed since the page was drawn, refuse it once, with their new values filled in."""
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
        plan = self.event.apply(self.plan)
        self.drops_tie_breaks = fit_tie_breaks(plan) != plan.tie_breaks
        plan = replace(plan, tie_breaks=fit_tie_breaks(plan))
        if not self.begun:
            plan = replace(plan, terms=self.terms.terms(), duplicate=False)
            if boards := self.event.cleaned_data["boards"]:
                plan = as_duplicate(plan, boards)
        weekly, plan = self.schedule.is_weekly, self.schedule.apply(plan)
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
        try:
            check_plan(self.plan)
        except Refusal as refusal:
            self.event.add_error(None, refusal.message)
        return not self.has_errors

    @property
    def has_errors(self) -> bool:
        return any(form.errors for form in self.forms)

    @property
    def title(self) -> str:
        """A date in a proposed name follows the start."""
        title, old = str(self.event.cleaned_data["title"]), self.event.cleaned_data["named_for"]
        starts = self.schedule.cleaned_data["starts"]
        return move_date(title, old, starts.date())[:TITLE_LENGTH] if old and starts else title

    @property
    def players(self) -> int | None:
        return self.event.cleaned_data.get("players") or self.plan.limit

    @property
    def rounds(self) -> int | None:
        """Of the whole event. None while that depends on a field of unknown size."""
        known = self.players or self.plan.format == "swiss"
        return draw.count_planned_rounds(self.plan, self.players or 0) if known else None

    @property
    def available(self) -> timedelta | None:
        """The time there is for rounds that follow one another at a sitting."""
        if self.plan.ends_at is None or self.plan.pace == "times":
            return None
        return self.plan.ends_at - (self.plan.starts_at or self.schedule.now)

    def _read_seen(self) -> object:
        with suppress(forms.ValidationError):
            return self.event.fields["seen"].clean(self.event["seen"].data)
        return None

    def _clean(self, posted: QueryDict) -> bool:
        """Check the answers that apply. A form that comes back still shows all that was typed."""
        answers = drop_hidden_answers(posted, self.plan)
        for form in self.forms:
            form.data = answers
            form.full_clean()
            form.data = posted
            for name, field in form.fields.items():
                if field.disabled:  # The API allows values that the page would not.
                    form.errors.pop(name, None)
        return not self.has_errors

    def _take_proposal(self) -> None:
        """Fill in the rounds if they were left open, and with them the moment for calling time."""
        plan, chosen, available = self.plan, self.event.cleaned_data["rounds"], self.available
        if plan.round_times:
            proposed = max(len(plan.round_times) + 1 - draw.count_knockout_rounds(plan.playoff), 1)
        else:
            proposed = timing.propose_rounds(plan, available, self.players)
        self.plan = replace(plan, rounds=chosen or proposed)
        if available and self.rounds and not (chosen or plan.round_length):
            length = timing.propose_round_length(self.plan, self.rounds, available)
            self.plan = replace(self.plan, round_length=int(length.total_seconds()))
