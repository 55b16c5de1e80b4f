"""Form fields for times on the club's clock. They give naive values, which `wall_clock` turns into instants."""

from datetime import date, datetime, time
from typing import Any

from django import forms
from django.utils.dateparse import parse_datetime, parse_time
from django.utils.translation import gettext as _

from tournaments.services.settings import MOST_ROUNDS

YEARS = range(2000, 2200)


def check_year(day: date) -> None:
    if day.year not in YEARS:
        raise forms.ValidationError(_("Check the year: %d cannot be right.") % day.year)


def _read(text: str, *, bare_time: bool) -> datetime | time:
    try:
        found = (bare_time and parse_time(text)) or (":" in text and parse_datetime(text))
    except ValueError:
        found = None
    if not found or found.tzinfo:
        raise forms.ValidationError(_("Write “%s” as a date and time, like 2027-03-25 19:30.") % text[:40])
    if isinstance(found, datetime):
        check_year(found)
    return found.replace(second=0, microsecond=0)


class WallTimeField(forms.Field):
    """A date and time. Unlike Django's field it accepts one that comes twice, so the form can ask which."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")

    def to_python(self, value: Any) -> datetime | time | None:
        return _read(str(value).strip(), bare_time=False) if value else None


class WallTimesField(forms.Field):
    """Times, one to a line, each with or without a date."""

    widget = forms.Textarea({"rows": 4})

    def to_python(self, value: Any) -> list[datetime | time]:
        lines = [line.strip() for line in (value or "").splitlines() if line.strip()]
        if len(lines) >= MOST_ROUNDS:
            raise forms.ValidationError(_("A tournament has from 1 to %d rounds.") % MOST_ROUNDS)
        return [_read(line, bare_time=True) for line in lines]
