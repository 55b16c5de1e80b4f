"""Choosing the terms of a game. Draw the form with `games/table/terms_form.html`."""

from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games import engine, labels
from games.domain.terms import MOST_DAYS, MOST_INCREMENT, MOST_MINUTES, Terms, TimeControl
from games.labels.terms import DAY, MINUTE
from piquet_site.core.conditions import applies, only_when
from piquet_site.core.errors import translate


def label_choice(name: str, description: str) -> str:
    return format_html(
        '<span class="described">{} <span class="muted small">{}</span></span>', name, description
    )


def list_rule_sets() -> list[tuple[str, str]]:
    return [
        (name, label_choice(labels.name_rule_set(name), labels.describe_rule_set(name)))
        for name in engine.RULE_SETS
    ]


def _clock_field(clock: str, label: Any, least: int, most: int) -> forms.Field:
    field = forms.IntegerField(label=label, min_value=least, max_value=most, required=False)
    return only_when(field, clock=[clock])


class TermsForm(forms.Form):
    """Rule set, house rules and clock. It starts from `terms`; once valid, `terms()` gives the choice."""

    rule_set = forms.ChoiceField(label=_("Rules"), choices=list_rule_sets, widget=forms.RadioSelect)
    clock = forms.ChoiceField(
        label=_("Clock"),
        choices=[("none", _("No clock")), ("minutes", _("Minutes each")), ("days", _("Days a move"))],
        widget=forms.RadioSelect,
        required=False,
    )
    minutes = _clock_field("minutes", _("Minutes each"), 1, MOST_MINUTES)
    increment = _clock_field("minutes", _("Seconds added a move"), 0, MOST_INCREMENT)
    days = _clock_field("days", _("Days for each move"), 1, MOST_DAYS)

    def __init__(self, *args: Any, terms: Terms | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, rule in engine.HOUSE_RULES.items():
            self.fields[f"house_{name}"] = only_when(_house_field(rule), rule_set=rule.rule_sets)
        self.initial = _initial_answers(terms or Terms()) | dict(self.initial)

    def terms(self) -> Terms:
        chosen = self.cleaned_data
        house = {
            field.name.removeprefix("house_"): chosen.get(field.name)
            for field in self.house_fields
            if applies(field.field, chosen)
        }
        return Terms(
            chosen["rule_set"], engine.make_rules(chosen["rule_set"], house).house, self._read_clock()
        )

    def clean(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        clock = chosen.get("clock")
        if clock in ("minutes", "days") and not chosen.get(clock) and clock not in self.errors:
            self.add_error(clock, _("This clock needs a number here."))
        if not self.errors:
            try:
                self.terms()
            except engine.RulesError as error:
                self.add_error("house_deals", translate(error))
        return chosen

    @property
    def house_fields(self) -> list[forms.BoundField]:
        return [self[f"house_{name}"] for name in engine.HOUSE_RULES]

    @property
    def has_house_rules(self) -> bool:
        defaults = (str(rule.default) for rule in engine.HOUSE_RULES.values())
        return any(
            field.errors or str(field.value() or default) != default
            for field, default in zip(self.house_fields, defaults, strict=True)
        )

    def _read_clock(self) -> TimeControl | None:
        chosen = self.cleaned_data
        if chosen["clock"] == "minutes":
            return TimeControl(chosen["minutes"] * MINUTE, chosen["increment"] or 0)
        return TimeControl(chosen["days"] * DAY, per_move=True) if chosen["clock"] == "days" else None


def _house_field(rule: engine.HouseRule) -> forms.Field:
    common: dict[str, Any] = {
        "label": gettext(rule.label),
        "help_text": gettext(rule.help),
        "required": False,
    }
    if isinstance(rule.values, range):
        widget = forms.NumberInput({"placeholder": rule.default or ""})
        return forms.IntegerField(
            min_value=rule.values[0], max_value=rule.values[-1], widget=widget, **common
        )
    choices = [(value, labels.name_house_value(value)) for value in rule.values]
    coerce = type(rule.values[0])
    return forms.TypedChoiceField(
        choices=choices, coerce=coerce, empty_value=None, initial=rule.default, **common
    )


def _initial_answers(terms: Terms) -> dict[str, Any]:
    values = {"rule_set": terms.rule_set, "clock": "none", "minutes": 10, "increment": 5, "days": 2}
    if (clock := terms.clock) and clock.per_move:
        values |= {"clock": "days", "days": max(clock.seconds // DAY, 1)}
    elif clock:
        values |= {
            "clock": "minutes",
            "minutes": max(clock.seconds // MINUTE, 1),
            "increment": clock.increment,
        }
    return values | {f"house_{name}": value for name, value in terms.house.items()}
