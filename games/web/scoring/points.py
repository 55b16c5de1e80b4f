"""Settling a pique or repique from the points alone."""

import re
from typing import Any, cast

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games import engine, labels
from games.engine.possible import Doubt, check_points
from games.engine.settling import SOURCES, Points, Settlement, Source, settle_points
from piquet_site.core.errors import translate

from .forms import TableForm

MOST_ENTRIES = 40
MOST_IN_A_PART = 99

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
    part = forms.ChoiceField(
        label=pgettext_lazy("what points were scored", "For"), widget=forms.RadioSelect, required=False
    )
    points = forms.IntegerField(label=_("Points"), min_value=1, max_value=MOST_IN_A_PART, required=False)
    seat = forms.TypedChoiceField(choices=[(0, 0), (1, 1)], coerce=int, empty_value=None, required=False)
    last_trick = forms.BooleanField(required=False)

    entries: tuple[Points, ...] = ()
    settlement: Settlement | None = None
    doubt: Doubt | None = None
    #: The last two points may have been one score, and the settlement depends on it.
    last_trick_matters = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        rules = engine.RULE_SETS.get(self["rule_set"].value(), self.table.rules)
        choices = [(source, labels.name_term(rules, source)) for source in SOURCES]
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
        rules, totals, chosen = self.table.rules, self.table.totals, self.cleaned_data
        if len(entries) > MOST_ENTRIES:
            self.add_error(None, _("No deal has so many scores."))
            return
        try:
            self.doubt = check_points(rules, entries)
        except engine.IllegalMove as error:
            self.add_error(None, translate(error))
            return
        self.settlement, other = (
            settle_points(rules, entries, totals, not chosen["passed"], last_trick=answer)
            for answer in (chosen["last_trick"], not chosen["last_trick"])
        )
        self.last_trick_matters = other != self.settlement
        self.entries = tuple(sorted(entries, key=lambda entry: SOURCES.index(entry.column)))
