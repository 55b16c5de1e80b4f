from dataclasses import asdict, fields
from typing import Any

from django import forms
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from tournaments.files import sheets

from .uploads import describe_problems, sheet_field

_HEADER_ROWS = 40
_COLUMNS = {
    "name": _("Whole name"),
    "first_name": _("Or first name"),
    "last_name": _("And last name"),
    "email": _("Email address"),
    "rating": _("Rating"),
}


class SourceForm(forms.Form):
    file = forms.FileField(
        label=_("A file"),
        required=False,
        help_text=_("CSV or Excel, up to 5 MB. Addresses and ratings are read too, if it has them."),
    )
    pasted = forms.CharField(
        label=_("Or paste the names"),
        required=False,
        strip=False,
        help_text=_("As a list, or as cells copied from a spreadsheet."),
        widget=forms.Textarea({"rows": 8}),
    )
    sheet = sheet_field()

    def clean(self) -> dict[str, Any]:
        """Read the file or the text into `table`."""
        upload, pasted = self.cleaned_data.get("file"), self.cleaned_data.get("pasted", "")
        if self.errors:
            return {}
        if bool(upload) == bool(pasted.strip()):
            raise forms.ValidationError(_("Either choose a file or paste the names."))
        source = upload.read(sheets.MAX_BYTES + 1) if upload else pasted
        try:
            return {"table": sheets.read_table(source, sheet=self.cleaned_data["sheet"] or None)}
        except sheets.SheetError as error:
            raise forms.ValidationError(describe_problems(error.problems)) from error


class LayoutForm(forms.Form):
    """Which column is which. Each choice is labelled as the sheet heads it."""

    def __init__(self, table: sheets.Table, layout: sheets.Layout) -> None:
        super().__init__(initial=asdict(layout))
        top = table.find_row(layout.header) or table.rows[0]
        columns = [(n, f"{n + 1}: {Truncator(top.get(n)).chars(40)}") for n in range(table.width)]
        rows = [
            (row.number, f"{row.number}: {Truncator(', '.join(filter(None, row.cells))).chars(40)}")
            for row in table.rows[:_HEADER_ROWS]
        ]
        for name, label in _COLUMNS.items():
            self.fields[name] = forms.ChoiceField(label=label, required=False, choices=[("", "–"), *columns])
        self.fields["header"] = forms.ChoiceField(
            label=_("Row of headings"), required=False, choices=[("", _("None")), *rows]
        )


def read_layout(data: Any) -> sheets.Layout:
    """Read what a `LayoutForm` posted. A column that the sheet lacks is read as empty."""
    texts = {field.name: data.get(field.name, "")[:9] for field in fields(sheets.Layout)}
    return sheets.Layout(**{name: int(text) for name, text in texts.items() if text.isdecimal()})
