"""The questions of set-up that are about time, all asked on the club's clock."""

from datetime import datetime, time, timedelta
from itertools import pairwise
from typing import Any

from django import forms
from django.utils import formats, timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from tournaments.domain.plan import Plan

from .fields import WallTimeField, WallTimesField, check_year
from .wall_clock import WEEK, find_instants, next_showing, read_clock, repeat_weekly

MINUTE = 60
MOST_MINUTES = 60 * 24 * 60
_DURATIONS = ("interval", "round_length", "appear_within")


def _minutes(label: Any, least: int, help_text: Any = "") -> forms.IntegerField:
    return forms.IntegerField(
        label=label, min_value=least, max_value=MOST_MINUTES, required=False, help_text=help_text
    )


def _in_minutes(seconds: int) -> int:
    return -(-seconds // MINUTE)


def _write_times(starts: datetime | None, later: list[datetime | None]) -> str:
    """Leave out each date that goes without saying, so that those rounds move with the start."""
    return "\n".join(
        f"{wall:%H:%M}" if before and next_showing(wall.time(), before) == wall else f"{wall:%Y-%m-%d %H:%M}"
        for before, wall in pairwise([starts, *later])
        if wall
    )


class ScheduleForm(forms.Form):
    """Once valid, `apply` puts the answers into a plan. It works in the current time zone."""

    starts = WallTimeField(label=_("Starts"), required=False, help_text=_("Optional."))
    ends = forms.TimeField(
        label=_("Must end by"),
        required=False,
        widget=forms.TimeInput({"type": "time"}, format="%H:%M"),
        help_text=_("We will propose rounds that fit."),
    )
    last_day = forms.DateField(
        label=_("Day on which it must end"),
        required=False,
        validators=[check_year],
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
        help_text=_("Only if that is not the day of its last set time."),
    )
    pace = forms.ChoiceField(
        label=_("Each round starts"),
        required=False,
        choices=[
            ("", _("The usual way: when I say with real cards, by itself online")),
            ("manual", _("When I say")),
            ("interval", _("By itself, after the last result")),
            ("times", _("At set times")),
            ("weekly", _("Weekly, at the time of the first")),
        ],
    )
    round_times = WallTimesField(
        label=_("Times of the second and later rounds"),
        required=False,
        help_text=_("One to a line: 20:15, or for another day 2027-03-25 19:30."),
    )
    interval = _minutes(
        _("Minutes between rounds"), 0, _("From the last result, if rounds start by themselves.")
    )
    round_length = _minutes(
        _("Call time after (minutes)"), 1, _("Tables finish the deal; the higher total wins.")
    )
    appear_within = _minutes(_("Minutes to appear, online"), 1, _("After this a missing player forfeits."))
    review = forms.BooleanField(label=_("Hold each round as a draft until I publish it"), required=False)
    repeated = forms.ChoiceField(
        label=_("Which do you mean?"),
        required=False,
        choices=[("0", _("The first, before the clocks go back")), ("1", _("The second, an hour later"))],
        widget=forms.RadioSelect,
    )

    def __init__(
        self,
        data: Any = None,
        *,
        plan: Plan | None = None,
        weeks_later: int = 0,
        usual_start: datetime | None = None,
    ) -> None:
        """For a copy, times move on by `weeks_later`, and `usual_start` stands in for a start that was never set."""
        self.zone, self.plan = timezone.get_current_timezone(), plan or Plan()
        self.now = timezone.now()
        super().__init__(data, initial=self._spread(plan, WEEK * weeks_later))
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
        """A time that the clocks skip or repeat leaves an error on this form."""
        chosen = dict(self.cleaned_data)
        pace = chosen["pace"] or ("interval" if plan.venue == "online" else "manual")
        last = chosen["starts"] or read_clock(self.now, self.zone)
        later = []
        for each in chosen["round_times"] if pace == "times" else ():
            later.append(last := next_showing(each, last) if isinstance(each, time) else each)
        return replace(
            plan,
            pace="times" if pace == "weekly" else pace,
            starts_at=chosen["starts"] and self._place(chosen["starts"], "starts"),
            ends_at=self._end_after(last),
            round_times=tuple(self._place(wall, "round_times") for wall in later),
            review=chosen["review"],
            interval=self._seconds("interval") or 0,
            round_length=self._seconds("round_length"),
            appear_within=self._seconds("appear_within") or Plan().appear_within,
        )

    @property
    def is_weekly(self) -> bool:
        return bool(self.cleaned_data["pace"] == "weekly")

    def apply_weeks(self, plan: Plan, rounds: int) -> Plan:
        walls = repeat_weekly(self.cleaned_data["starts"], rounds - 1)
        times = tuple(self._place(wall, "pace") for wall in walls)
        ends_at = self._end_after(walls[-1]) if walls else plan.ends_at
        # Any round beyond those foreseen waits a week too.
        return replace(plan, round_times=times, ends_at=ends_at, interval=int(WEEK.total_seconds()))

    def _end_after(self, last_start: datetime) -> datetime | None:
        ends, day = self.cleaned_data.get("ends"), self.cleaned_data["last_day"]
        return self._place(next_showing(ends, last_start, day), "ends") if ends else None

    def _place(self, wall: datetime, field: str) -> datetime:
        instants = find_instants(wall, self.zone)
        words = {
            "time": formats.date_format(wall, "H:i"),
            "day": formats.date_format(wall, "j F Y"),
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

    def _seconds(self, name: str) -> int | None:
        """The API can set seconds, which an answer left alone must not round away."""
        minutes, old = self.cleaned_data[name], getattr(self.plan, name)
        if minutes is None:
            return None
        return int(old if old is not None and _in_minutes(old) == minutes else minutes * MINUTE)

    def _spread(self, plan: Plan | None, shift: timedelta) -> dict[str, Any]:
        seconds = {name: getattr(self.plan, name) for name in _DURATIONS}
        values: dict[str, Any] = {name: each and _in_minutes(each) for name, each in seconds.items()}
        if plan is None:
            return values
        starts, ends, *later = (
            at and read_clock(at, self.zone) + shift
            for at in (plan.starts_at, plan.ends_at, *plan.round_times)
        )
        weekly = starts and later and later == repeat_weekly(starts, len(later))
        values |= {
            "starts": starts,
            "pace": "weekly" if weekly else plan.pace,
            "round_times": _write_times(starts, later),
            "review": plan.review,
        }
        if ends:
            implied = next_showing(ends.time(), [starts, *later][-1] or read_clock(self.now, self.zone))
            # A copy of an evening with no set start is for whenever it is made.
            floats = shift and not starts
            values |= {"ends": ends.time(), "last_day": None if implied == ends or floats else ends.date()}
        return values
