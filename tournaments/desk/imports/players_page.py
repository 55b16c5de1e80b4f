"""Importing players in the admin: choose a file, look over a preview, confirm."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, fields
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.signin.access import next_path
from piquet_site.core.digests import digest
from piquet_site.core.once import acts_once
from piquet_site.core.pages import admin_page
from piquet_site.core.transactions import writing
from tournaments.files import sheets
from tournaments.files.players import import_players, list_known_names, plan_import

from .uploads import describe_problems, forget_upload, keep_upload, recall_upload, sheet_field

_SHOWN = 300
_HEADER_ROWS = 40
_COLUMNS = {
    "name": _("Whole name"),
    "first_name": _("Or first name"),
    "last_name": _("And last name"),
    "email": _("Email address"),
    "rating": _("Rating"),
}

Then = Callable[[list[Player]], str | None]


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


def import_page(request: HttpRequest, then: Then = lambda players: None) -> HttpResponse:
    """`then` is given the players in the import's transaction, so that a desk can enter them and say so."""
    if "confirm" in request.POST:
        return _confirm(request, then)
    if "upload" in request.POST:
        table = recall_upload(request, "players")
        return _preview(request, request.POST["upload"], table) if table else _start_again(request)
    form = SourceForm(request.POST, request.FILES) if request.method == "POST" else SourceForm()
    if not form.is_valid():
        return _page(request, form=form)
    table = form.cleaned_data["table"]
    return _preview(request, keep_upload(request, "players", table), table)


@acts_once
def _confirm(request: HttpRequest, then: Then) -> HttpResponse:
    """Import the list, if it still reads as it did in the preview."""
    if not (table := recall_upload(request, "players")):
        return _start_again(request)
    with suppress(sheets.SheetError), writing():
        entries = _read(request, table).entries
        if entries and request.POST["confirm"] == digest(entries):
            done = import_players(entries)
            said = then(done.players)
            forget_upload(request, "players")
            messages.success(request, _("Players imported: %(summary)s.") % {"summary": done.summary})
            if said:
                messages.info(request, said)
            return redirect(next_path(request, "admin:accounts_player_changelist"))
    messages.warning(request, _("Nothing is imported yet, as the list has changed. Look it over again."))
    return _preview(request, request.POST["upload"], table)


def _start_again(request: HttpRequest) -> HttpResponse:
    messages.error(request, _("That preview is out of date. Choose the list again."))
    return redirect(request.get_full_path())


def _find_layout(request: HttpRequest, table: sheets.Table) -> sheets.Layout:
    """Guess the layout, or read what a `LayoutForm` posted. A column that the sheet lacks is read as empty."""
    if "upload" not in request.POST:
        return sheets.guess_layout(table)
    texts = {field.name: request.POST.get(field.name, "")[:9] for field in fields(sheets.Layout)}
    return sheets.Layout(**{name: int(text) for name, text in texts.items() if text.isdecimal()})


def _find_correction(request: HttpRequest) -> str | None:
    """Return the names if the user has rewritten them. They are then read in place of the table."""
    text = request.POST.get("exact")
    return None if text is None or digest(text.splitlines()) == request.POST.get("as_read") else text


def _read(request: HttpRequest, table: sheets.Table) -> sheets.EntryList:
    if (text := _find_correction(request)) is not None:
        return sheets.read_exact(text)
    return sheets.parse_entries(table, _find_layout(request, table), list_known_names())


def _preview(request: HttpRequest, upload: str, table: sheets.Table) -> HttpResponse:
    correction = _find_correction(request)
    context: dict[str, Any] = {"upload": upload, "exact": correction}
    if correction is None:
        context["columns"] = LayoutForm(table, _find_layout(request, table))
    try:
        read = _read(request, table)
        if correction is None and len(read.entries) <= _SHOWN:
            text = sheets.write_exact(read.entries)
            context |= {"exact": text, "as_read": digest(text.splitlines())}
        context |= {"notes": describe_problems(read.notes), "doubts": describe_problems(read.doubts)}
        plan = plan_import(read.entries)
    except sheets.SheetError as error:
        return _page(request, problems=describe_problems(error.problems), **context)
    # However long the list, no row with a note is left out.
    shown = [match for number, match in enumerate(plan.matches) if number < _SHOWN or match.note]
    context |= {"plan": plan, "shown": shown, "hidden": len(plan.matches) - len(shown)}
    return _page(request, seen=digest(read.entries), **context)


def _page(request: HttpRequest, **context: Any) -> HttpResponse:
    return admin_page(request, "tournaments/imports/players.html", _("Import players"), **context)


urlpatterns = [path("admin/import-players/", admin.site.admin_view(import_page), name="import-players")]
