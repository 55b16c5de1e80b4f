"""What the set-up form and the API's serializer share: the declared settings' fields, and their checks."""

from collections.abc import Callable, Collection
from datetime import date
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from msgspec.structs import replace
from rest_framework import serializers

from games.labels.terms import MINUTE
from piquet_site.core.conditions import only_when
from tournaments.domain.plan import Plan
from tournaments.domain.teams import MATCH_POINTS
from tournaments.formats import FORMATS
from tournaments.services.settings import SETTINGS, Choice, Duration, Flag, Number, Setting
from tournaments.standings import Scheme, TieBreak

_YEARS = range(2000, 2200)


def make_api_field(setting: Setting) -> serializers.Field[Any, Any, Any, Any]:
    options: dict[str, Any] = {"required": False, "help_text": setting.api_help or None}
    match setting:
        case Flag():
            return serializers.BooleanField(**options)
        case Choice():
            return serializers.ChoiceField(list(setting.choices()), **options)
        case Number(least=least, empty=empty):
            least = least if empty is None else min(least, empty)
            return serializers.IntegerField(
                min_value=least, max_value=setting.most, allow_null=setting.nullable, **options
            )
    raise TypeError(f"The serializer needs a field of its own for “{setting.label}”.")


def make_form_field(name: str) -> forms.Field:
    return only_where_used(name, draw_setting(SETTINGS[name]))


def draw_setting(setting: Setting) -> forms.Field:
    """Make the form field for a tournament's or a league's setting."""
    options: dict[str, Any] = {"label": setting.label, "help_text": setting.help}
    match setting:
        case Flag():
            return forms.BooleanField(required=False, **options)
        case Choice():
            choices = setting.choices().items()
            return forms.ChoiceField(choices=choices, required=setting.suits(Plan()), **options)
        case Number():
            least, most = (_in_form_unit(setting, each) for each in (setting.least, setting.most))
            return forms.IntegerField(min_value=least, max_value=most, required=setting.required, **options)
    raise TypeError(f"The form needs a field of its own for “{setting.label}”.")


def caption(name: str) -> dict[str, Any]:
    """Return a setting's label and help, as a form field's arguments."""
    return {"label": SETTINGS[name].label, "help_text": SETTINGS[name].help}


def only_where_used(name: str, field: forms.Field) -> forms.Field:
    """Mark a setting's field with the formats and the venue that have a use for it."""
    setting, answers = SETTINGS[name], {}
    formats = list_formats(setting.suits)
    if len(formats) < len(FORMATS):
        answers["format"] = formats
    if setting.online_only:
        answers["venue"] = ["online"]
    return only_when(field, **answers)


def list_formats(suits: Callable[[Plan], bool]) -> list[str]:
    return [each for each in FORMATS if suits(Plan(format=each))]


def check_year(day: date) -> None:
    if day.year not in _YEARS:
        raise forms.ValidationError(_("Check the year: %d cannot be right.") % day.year)


def fit_tie_breaks(plan: Plan) -> tuple[TieBreak, ...]:
    """Return the plan's tie-breaks that its format can use, or the default ones if it can use none."""
    usable = tuple(each for each in plan.tie_breaks if each in plan.stage.allowed_tie_breaks)
    return usable if usable or not plan.tie_breaks else Plan().tie_breaks


def shed_derived(old: Plan, new: Plan, asked: Collection[str]) -> Plan:
    """Give back their defaults to the fields that an earlier format set, unless they are `asked` for."""
    names = old.stage.derive_settings() if old.format != new.format else ()
    return replace(new, **{name: getattr(Plan(), name) for name in names if name not in asked})


def fit_points(old: Plan, new: Plan) -> Plan:
    """Give a plan that turns to teams, or back, the usual points for that, unless others were chosen."""
    usual_before, usual_now = (MATCH_POINTS if plan.team_boards else Scheme() for plan in (old, new))
    return replace(new, scheme=usual_now) if new.scheme == old.scheme == usual_before else new


def show_setting(plan: Plan, name: str) -> Any:
    """Return a setting's value as its form field shows it."""
    setting, value = SETTINGS[name], getattr(plan, name)
    if name == "playoff" and not setting.suits(plan):  # It follows from other settings.
        return None
    if isinstance(setting, Number) and value is not None:
        return _in_form_unit(setting, value) if value >= setting.least else None
    return value


def read_setting(plan: Plan, name: str, answer: Any) -> Any:
    """Return the value that a form's answer asks for in place of the plan's."""
    setting, old = SETTINGS[name], getattr(plan, name)
    if not isinstance(setting, Number):
        return old if answer == "" else answer
    if answer is None:
        return old if setting.empty is None and not setting.nullable else setting.empty
    # The API can set seconds, which an answer left alone must not round away.
    if answer == show_setting(plan, name):
        return old
    return answer * MINUTE if isinstance(setting, Duration) else answer


def _in_form_unit(setting: Number, value: int) -> int:
    return -(-value // MINUTE) if isinstance(setting, Duration) else value
