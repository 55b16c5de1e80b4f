import re
from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games import labels
from games.domain.paper import MOST_DEALS
from games.domain.paper_sheet import MOST_POINTS, Totals
from games.services.paper import LONGEST_RECORD


class PointsForm(forms.Form):
    """A number for each player, under their names."""

    first = forms.IntegerField(min_value=0, max_value=MOST_POINTS)
    second = forms.IntegerField(min_value=0, max_value=MOST_POINTS)

    def __init__(self, names: labels.Names, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["first"].label, self.fields["second"].label = names
        for field in self.fields.values():
            field.widget.attrs |= {"inputmode": "numeric", "autocomplete": "off"}

    @property
    def points(self) -> Totals:
        return self.cleaned_data["first"], self.cleaned_data["second"]


class DealForm(PointsForm):
    """A line of the score pad."""

    deal = forms.IntegerField(label=_("Deal"), min_value=1, max_value=MOST_DEALS)
    #: The pad as it was shown: "pad 30-10 20-15".
    seen = forms.RegexField(r"^pad( [0-9]{1,4}-[0-9]{1,4})*\Z", required=False, widget=forms.HiddenInput)
    field_order = ["deal"]

    @staticmethod
    def write_seen(deals: Sequence[Totals]) -> str:
        return " ".join(["pad", *(f"{first}-{second}" for first, second in deals)])

    @property
    def seen_deals(self) -> list[Totals] | None:
        if not (seen := self.cleaned_data["seen"]):
            return None
        return [(int(first), int(second)) for first, second in re.findall(r"(\d+)-(\d+)", seen)]


class RecordForm(forms.Form):
    record = forms.CharField(
        label=_("Record"),
        max_length=LONGEST_RECORD,
        strip=False,
        widget=forms.Textarea({"rows": 14, "spellcheck": "false", "autocapitalize": "off"}),
        help_text=_("The hands and the play, as “Score a hand” reads them. It does not change the result."),
    )
    replacing = forms.CharField(required=False, widget=forms.HiddenInput)
