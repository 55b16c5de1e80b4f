"""Importing players in the admin: choose a file, look over a preview, confirm."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields
from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.signin.access import next_path, signed_in
from piquet_site.core.digests import digest
from piquet_site.core.errors import Refusal
from piquet_site.core.once import acts_once
from piquet_site.core.pages import admin_page, page_of
from tournaments.files import sheets
from tournaments.files.models import Import

from . import uploads
from .actions import ImportPlayers
from .uploads import Select, SourceForm, Upload, describe_problems

_SHOWN = 300
_MOST_COLUMNS = 200
_COLUMNS = {
    "name": _("Whole name"),
    "first_name": _("Or first name"),
    "last_name": _("And last name"),
    "email": _("Email address"),
    "rating": _("Rating"),
    "phone": _("Phone"),
    "tags": _("Tags"),
    "notes": _("Notes"),
}
#: When one of these changes, the columns are guessed afresh.
_FILE = ("sheet", "encoding", "delimiter")

Then = Callable[[list[Player]], str | None]


def import_page(request: HttpRequest, then: Then = lambda players: None) -> HttpResponse:
    """`then` is given the players in the import's transaction, so that a desk can enter them and say so."""
    if "confirm" in request.POST:
        return _confirm(request, then)
    if "upload" in request.POST:
        upload = uploads.recall_upload(request, "players")
        return _preview(request, request.POST["upload"], upload) if upload else uploads.start_again(request)
    form = SourceForm(request.POST, request.FILES) if request.method == "POST" else SourceForm()
    if form.is_valid():
        upload = form.cleaned_data["upload"]
        try:
            sheets.read_tables(upload.content)
            return _preview(request, uploads.keep_upload(request, "players", upload), upload)
        except sheets.SheetError as error:
            form.add_error(None, describe_problems(error.problems))
    lists = Import.objects.filter(steps=0).select_related("name", "by")
    return _page(request, form=form, imports=page_of(request, lists, 10))


@acts_once
def _confirm(request: HttpRequest, then: Then) -> HttpResponse:
    """Import the list, if it still reads as it did in the preview."""
    if not (upload := uploads.recall_upload(request, "players")):
        return uploads.start_again(request)
    with suppress(sheets.SheetError):
        action = _read_form(request, upload)
        if request.POST["confirm"] and not isinstance(action.attempt(request, signed_in(request)), Refusal):
            said = then(action.done.players)
            uploads.forget_upload(request, "players")
            messages.success(request, _("Players imported: %(summary)s.") % {"summary": action.done.summary})
            if said:
                messages.info(request, said)
            return redirect(next_path(request, "admin:accounts_player_changelist"))
    refusal = _("Nothing is imported yet, as the list has changed. Look it over again.")
    return _preview(request, request.POST["upload"], upload, refusal=refusal)


def _read_form(request: HttpRequest, upload: Upload) -> ImportPlayers:
    """Make the action, with the columns and the names as the user has corrected them."""
    posted = request.POST
    data: dict[str, Any] = {name: posted[name] for name in (*_FILE, "keep_columns") if posted.get(name)}
    data |= {"answers": uploads.read_answers(request), "seen": posted.get("confirm", "")}
    action = ImportPlayers(data=data, context={"upload": upload})
    if not action.is_valid():
        raise Refusal("invalid", _("That preview is out of date. Choose the file again."))
    if posted.get("laid_out") == _describe_layout(request):  # A column that the sheet lacks is read as empty.
        texts = {field.name: posted.get(field.name, "")[:9] for field in fields(sheets.Layout)}
        action.layout = sheets.Layout(**{name: int(text) for name, text in texts.items() if text.isdecimal()})
    if (text := _find_correction(request)) is not None:
        action.read = sheets.read_exact(text)
    return action


def _describe_layout(request: HttpRequest) -> str:
    return "/".join(request.POST.get(name, "") for name in _FILE)


def _find_correction(request: HttpRequest) -> str | None:
    """Return the names if the user has rewritten them. They are then read in place of the table."""
    text = request.POST.get("exact")
    return None if text is None or digest(text.splitlines()) == request.POST.get("as_read") else text


def _preview(request: HttpRequest, key: str, upload: Upload, **context: Any) -> HttpResponse:
    correction = _find_correction(request)
    context |= {"upload": key, "file_name": upload.name, "exact": correction}
    try:
        if correction is None:  # Even if no one sheet can be chosen, the user can choose one.
            sample = sheets.read_tables(upload.content)[0]
            context["reading"] = uploads.offer_file_options(request, sample)
            place = "asked" if uploads.is_encoding_in_doubt(request, sample) else "reading"
            context[place] = [*uploads.offer_encodings(request, upload, sample), *context.get(place, [])]
        action = _read_form(request, upload)
        if correction is None:
            context |= {"columns": _offer_columns(request, action), "laid_out": _describe_layout(request)}
        read = action.read
        has_details = any(each.phone or each.tags or each.notes or each.columns for each in read.entries)
        if correction is None and len(read.entries) <= _SHOWN and not has_details:
            text = sheets.write_exact(read.entries)
            context |= {"exact": text, "as_read": digest(text.splitlines())}
        context |= {"notes": describe_problems(read.notes), "doubts": describe_problems(read.doubts)}
        plan = action.plan()
    except sheets.SheetError as error:
        return _page(request, problems=describe_problems(error.problems), **context)
    # However long the list, no row with a note is left out.
    shown = [
        m for n, m in enumerate(plan.matches) if n < _SHOWN or m.note or (m.question and m.question.is_open)
    ]
    context |= {"plan": plan, "shown": shown, "hidden": len(plan.matches) - len(shown)}
    alike, _new = uploads.offer_answers([each for each in plan.questions if each.options])
    is_ready = bool(shown) and all(each.answer for each in plan.questions)
    return _page(request, seen=action.find_seen(plan), alike=alike, is_ready=is_ready, **context)


def _offer_columns(request: HttpRequest, action: ImportPlayers) -> list[Select]:
    """Offer which column is which. Each is labelled as the sheet heads it."""
    table, layout = action.table, action.layout
    top = table.find_row(layout.header) or table.rows[0]
    width = min(table.width, _MOST_COLUMNS)
    columns = {"": "–"} | {str(n): f"{n + 1} · {Truncator(top.get(n)).chars(40)}" for n in range(width)}
    options = dict.fromkeys(_COLUMNS, columns) | {
        "header": {"": str(_("No headings")), **uploads.offer_header_rows(table)}
    }
    labels = _COLUMNS | {"header": _("Row of headings")}
    others = {"": _("Keep with each player"), "0": _("Leave out")}
    return [
        *(
            Select(name, label, options[name], "" if (value := getattr(layout, name)) is None else str(value))
            for name, label in labels.items()
        ),
        Select("keep_columns", _("Other columns"), others, request.POST.get("keep_columns", "")),
    ]


def _page(request: HttpRequest, **context: Any) -> HttpResponse:
    return admin_page(request, "tournaments/imports/players.html", _("Import players"), **context)


urlpatterns = [path("admin/import-players/", admin.site.admin_view(import_page), name="import-players")]
