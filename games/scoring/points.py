"""Settling a pique or repique from the points alone."""

import re
from typing import Any, cast

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games import engine, words
from games.engine.settling import SOURCES, Points, Settlement, Source, settle_points
from piquet_base.errors import translate

from .forms import TableForm

MOST_ENTRIES = 40
# Twelve leads, eleven tricks and a last trick of 2.
MOST_IN_PLAY = 25
MOST_IN_A_PART = 99
BLANK, CARDS = 10, 10

_ENTRY = re.compile(f"([01])-({'|'.join(SOURCES)})-([1-9][0-9]?)")


class PointsField(forms.Field):
    """The points entered so far, each written as seat, part and points: "0-ruff-5"."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[Points]:
        written = value or []
        if len(written) > MOST_ENTRIES:
            raise forms.ValidationError(_("No deal has so many scores."))
        return [self._read(text) for text in written]

    @staticmethod
    def write(entry: Points) -> str:
        return f"{entry.seat}-{entry.column}-{entry.points}"

    @staticmethod
    def _read(text: str) -> Points:
        match = _ENTRY.fullmatch(text)
        if not match:
            raise forms.ValidationError(_("The points in this address cannot be read. Start again."))
        return Points(int(match[1]), cast(Source, match[2]), int(match[3]))


class PointsForm(TableForm):
    """A deal's points so far, and perhaps one score more. `entries` keeps those that stand, even after an error."""

    entered = PointsField(required=False)
    part = forms.ChoiceField(label=_("For"), widget=forms.RadioSelect, required=False)
    points = forms.IntegerField(label=_("Points"), min_value=1, max_value=MOST_IN_A_PART, required=False)
    seat = forms.TypedChoiceField(choices=[(0, 0), (1, 1)], coerce=int, empty_value=None, required=False)

    entries: tuple[Points, ...] = ()
    settlement: Settlement | None = None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        rules = engine.RULE_SETS.get(self["rule_set"].value(), engine.RULE_SETS["classic"])
        choices = [(source, words.name_term(rules, source)) for source in SOURCES]
        cast(forms.ChoiceField, self.fields["part"]).choices = choices

    def clean(self) -> dict[str, Any]:
        chosen = super().clean()
        self.entries = tuple(chosen.get("entered", ()))
        if not self.has_table_errors:
            self._settle(self.entries)
        if not self.errors and chosen["seat"] is not None:
            if not chosen["part"]:
                self.add_error("part", _("Say what the points were for."))
            elif not chosen["points"]:
                self.add_error("points", _("Say how many points were scored."))
            else:
                self._settle((*self.entries, Points(chosen["seat"], chosen["part"], chosen["points"])))
        return chosen

    def _settle(self, entries: tuple[Points, ...]) -> None:
        table = self.table
        if fault := _find_impossible(table.rules, entries):
            self.add_error(None, fault)
            return
        try:
            self.settlement = settle_points(
                table.rules, entries, table.totals, pique_declared=not self.cleaned_data["passed"]
            )
        except engine.IllegalMove as error:
            self.add_error(None, translate(error))
        else:
            self.entries = tuple(sorted(entries, key=lambda entry: SOURCES.index(entry.column)))


def _find_impossible(rules: engine.Rules, entries: tuple[Points, ...]) -> str | None:
    """Points that no deal can give, as far as that can be told without the cards."""
    if len(entries) > MOST_ENTRIES:
        return gettext("No deal has so many scores.")
    if sum(entry.points for entry in entries if entry.column == "tricks") > MOST_IN_PLAY:
        return gettext("The tricks of a deal give %(most)s points at most.") % {"most": MOST_IN_PLAY}
    for entry in entries:
        if entry.column == "blank" and entry.points != BLANK:
            return gettext("A hand with no court card scores 10.")
        if entry.column == "cards" and entry.points not in (CARDS, rules.capet):
            return gettext("The cards score 10, or %(capet)s for all twelve tricks.") % {"capet": rules.capet}
    return None
