"""The set-up form's dates and times, which are those of the club's time zone."""

import re
from datetime import datetime, time, timedelta
from itertools import pairwise
from typing import Any

from django import forms
from django.utils import formats, timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from piquet_site.core.conditions import only_when
from tournaments.domain.plan import Plan
from tournaments.services.settings import MOST_ROUNDS

from .setting_fields import caption, check_year, list_formats
from .wall_clock import WEEK, find_instants, next_showing, read_clock, repeat_weekly

#: Perhaps a day, then a time such as 19:30, 19.30, 19h30 or 19 h.
_WHEN = re.compile(
    r"(?:(?P<day>[\d/.-]+)(?:T|,?\s+(?:[^\W\d]+\s+)?))?"
    r"(?P<hour>\d{1,2})\s?(?:[:.h]\s?(?P<minute>\d\d)(?::[\d.]+)?|h)",
    re.IGNORECASE,
)


def _read_time(text: str, *, bare_time: bool) -> datetime | time:
    """Read a time, with its day in the reader's own order or as 2027-03-25."""
    try:
        if not (found := _WHEN.fullmatch(text)) or not (found["day"] or bare_time):
            raise ValueError(text)
        clock = time(int(found["hour"]), int(found["minute"] or 0))
        day = forms.DateField().to_python(found["day"])
    except (ValueError, forms.ValidationError) as error:
        advice = gettext("Write “%s” as a date and time, like 2027-03-25 19:30.")
        raise forms.ValidationError(advice % text[:40]) from error
    if day is None:
        return clock
    check_year(day)
    return datetime.combine(day, clock)


class WallTimeField(forms.Field):
    """A date and time. Unlike Django's field it accepts one that comes twice, so the form can ask which."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")

    def to_python(self, value: Any) -> datetime | time | None:
        return _read_time(str(value).strip(), bare_time=False) if value else None


class WallTimesField(forms.Field):
    """Times, one to a line, each with or without a date."""

    widget = forms.Textarea({"rows": 4})

    def to_python(self, value: Any) -> list[datetime | time]:
        lines = [line.strip() for line in (value or "").splitlines() if line.strip()]
        if len(lines) >= MOST_ROUNDS:
            raise forms.ValidationError(gettext("A tournament has from 1 to %d rounds.") % MOST_ROUNDS)
        return [_read_time(line, bare_time=True) for line in lines]

    def prepare_value(self, value: Any) -> Any:
        """Show the times in the reader's way. The initial value is in no language, since `seen` is made from it."""
        try:
            return "\n".join(map(_show_time, self.to_python(value)))
        except forms.ValidationError:
            return value


def _show_time(wall: datetime | time) -> str:
    clock = formats.time_format(wall)
    return clock if isinstance(wall, time) else f"{formats.date_format(wall, 'SHORT_DATE_FORMAT')} {clock}"


def _write_times(starts: datetime | None, later: list[datetime | None]) -> str:
    """Write one time to a line. A date is left out where it is implied, so that round moves with the start."""
    return "\n".join(
        f"{wall:%H:%M}" if before and next_showing(wall.time(), before) == wall else f"{wall:%Y-%m-%d %H:%M}"
        for before, wall in pairwise([starts, *later])
        if wall
    )


class ScheduleForm(forms.Form):
    """When a tournament and its rounds start and end, in the current time zone."""

    starts = WallTimeField(required=False, **caption("starts_at"))
    ends = forms.TimeField(
        required=False,
        widget=forms.TimeInput({"type": "time"}, format="%H:%M"),
        **caption("ends_at") | {"help_text": _("Play is planned so as to finish by then.")},
    )
    last_day = forms.DateField(
        label=_("Day on which it must end"),
        required=False,
        validators=[check_year],
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
        help_text=_("Only if that is not the day of its last set time."),
    )
    pace = forms.ChoiceField(
        required=False,
        choices=[
            ("", _("The usual way: when I say with real cards, by itself online")),
            ("manual", _("When I say")),
            ("interval", _("By itself, after the last result")),
            ("times", _("At set times")),
            ("weekly", _("Weekly, at the time of the first")),
        ],
        **caption("pace"),
    )
    pairing = forms.ChoiceField(
        label=_("Free players are paired"),
        required=False,
        choices=[
            ("", _("The usual way: by my button with real cards, by themselves online")),
            ("manual", _("When I press the button")),
            ("interval", _("By themselves")),
        ],
    )
    round_times = WallTimesField(required=False, **caption("round_times"))
    repeated = forms.ChoiceField(
        label=_("Which do you mean?"),
        required=False,
        choices=[("0", _("The first, before the clocks go back")), ("1", _("The second, an hour later"))],
        widget=forms.RadioSelect,
    )

    def __init__(self, data: Any, plan: Plan | None, weeks_later: int, usual_start: datetime | None) -> None:
        """For a copy, times move on by `weeks_later`, and `usual_start` stands in for a start that was never set."""
        self.zone, self.plan = timezone.get_current_timezone(), plan or Plan()
        self.now = timezone.now()
        super().__init__(data, initial=self._initial_answers(plan, WEEK * weeks_later) if plan else {})
        with_rounds = list_formats(lambda each: each.has_rounds)
        only_when(self.fields["pace"], format=with_rounds)
        only_when(self.fields["round_times"], format=with_rounds, pace=["times"])
        only_when(self.fields["pairing"], format=list_formats(lambda each: each.stage.pairs_free_players))
        if not self.plan.ends_at:  # A time of day would close a ladder that evening.
            for name in ("ends", "last_day"):
                only_when(self.fields[name], format=list_formats(lambda each: not each.by_arrangement))
        if usual_start and not self.plan.starts_at:
            wall = read_clock(usual_start, self.zone) + WEEK * weeks_later
            self.initial["starts"] = wall.replace(minute=wall.minute // 15 * 15)

    def clean(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        # A weekly event of one round, or one made through the API, may have set times and list none.
        had_none = self.plan.pace == "times" and not (self.plan.starts_at and self.plan.round_times)
        needs_times = chosen.get("pace") == "times" and not had_none
        if (needs_times or chosen.get("pace") == "weekly") and chosen.get("starts", "in error") is None:
            self.add_error("starts", gettext("Say when the first round starts."))
        if needs_times and chosen.get("round_times") == []:
            self.add_error("round_times", gettext("Say when the later rounds start."))
        if chosen.get("last_day") and chosen.get("ends", "in error") is None:
            self.add_error("ends", gettext("Say at what time it must end on that day."))
        return chosen

    def apply(self, plan: Plan) -> Plan:
        """Put the answers into the plan. A time that the clocks skip or repeat adds an error to this form."""
        chosen = dict(self.cleaned_data)
        pace = chosen["pace"] or chosen["pairing"] or ("interval" if plan.venue == "online" else "manual")
        last = chosen["starts"] or read_clock(self.now, self.zone)
        later = []
        for each in chosen["round_times"] if pace == "times" else ():
            later.append(last := next_showing(each, last) if isinstance(each, time) else each)
        return replace(
            plan,
            pace="times" if pace == "weekly" else pace,
            starts_at=chosen["starts"] and self._to_instant(chosen["starts"], "starts"),
            ends_at=self._end_after(last),
            round_times=tuple(self._to_instant(wall, "round_times") for wall in later),
        )

    def apply_weeks(self, plan: Plan, rounds: int) -> Plan:
        walls = repeat_weekly(self.cleaned_data["starts"], rounds - 1)
        times = tuple(self._to_instant(wall, "pace") for wall in walls)
        ends_at = self._end_after(walls[-1]) if walls else plan.ends_at
        # Any round beyond those foreseen waits a week too.
        return replace(plan, round_times=times, ends_at=ends_at, interval=int(WEEK.total_seconds()))

    def _end_after(self, last_start: datetime) -> datetime | None:
        ends, day = self.cleaned_data.get("ends"), self.cleaned_data["last_day"]
        return self._to_instant(next_showing(ends, last_start, day), "ends") if ends else None

    def _to_instant(self, wall: datetime, field: str) -> datetime:
        instants = find_instants(wall, self.zone)
        words = {
            "time": formats.time_format(wall.time()),
            "day": formats.date_format(wall, "LONG_DATE_FORMAT"),
            "zone": self.zone,
        }
        if not instants:
            skipped = gettext("There is no %(time)s on %(day)s in %(zone)s: the clocks go forward over it.")
            self.add_error(field, skipped % words)
            return wall.replace(tzinfo=self.zone)
        if len(instants) > 1 and (which := self.cleaned_data.get("repeated")):
            return instants[int(which)]
        for known in (self.plan.starts_at, self.plan.ends_at, *self.plan.round_times):
            if known and read_clock(known, self.zone) == wall:
                return known
        if len(instants) > 1:
            twice = gettext("%(time)s comes twice on %(day)s in %(zone)s, as the clocks go back.")
            self.add_error("repeated", twice % words)
        return instants[0]

    def _initial_answers(self, plan: Plan, shift: timedelta) -> dict[str, Any]:
        starts, ends, *later = (
            at and read_clock(at, self.zone) + shift
            for at in (plan.starts_at, plan.ends_at, *plan.round_times)
        )
        weekly = starts and later and later == repeat_weekly(starts, len(later))
        values: dict[str, Any] = {
            "starts": starts,
            "pace": "weekly" if weekly else plan.pace,
            "pairing": "manual" if plan.pace == "manual" else "interval",
            "round_times": _write_times(starts, later),
        }
        if ends:
            implied = next_showing(ends.time(), [starts, *later][-1] or read_clock(self.now, self.zone))
            # A copy of an evening with no set start is for whenever it is made.
            floats = shift and not starts
            values |= {"ends": ends.time(), "last_day": None if implied == ends or floats else ends.date()}
        return values
