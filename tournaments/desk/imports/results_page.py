"""Importing past results in the admin: choose a file, look over a preview, confirm, and perhaps undo."""

from dataclasses import replace
from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import path
from django.utils.text import Truncator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts.ratings.models import list_rule_sets
from accounts.signin.access import signed_in
from games.eventlog import store
from piquet_site.core.errors import Refusal
from piquet_site.core.pages import admin_page, page_of
from tournaments.files import imports
from tournaments.files.domain import IMPORT
from tournaments.files.labels import OUTCOMES
from tournaments.files.models import Import
from tournaments.files.preview import REPEATED, REPEATS, Preview
from tournaments.files.sheets.result_layouts import ROLES, SHAPES
from tournaments.files.sheets.results import DATE_DOUBT, DATE_ORDERS
from tournaments.files.tasks import carry_on
from tournaments.models import name_formats
from tournaments.presenters.labels import name_tie_break
from tournaments.standings import TieBreak

from . import uploads
from .actions import ImportResults, UndoImport
from .uploads import Select, SourceForm, Upload, describe_problems, name_guess, translate_options

_SHOWN = 8
_MOST_LINES = 300
_MOST_COLUMNS = 200
#: When one of these changes, the columns are guessed afresh.
_LAYOUT = ("sheet", "encoding", "delimiter", "shape", "header")
#: The fields that are typed, each with its label and hint.
_TYPED = {
    "name": (_("Name"), _("By default the file's own.")),
    "date": (_("Date"), _("For results that the file does not date.")),
    "points": (_("Points for a win and a draw"), _("Such as 3; 1. By default 1; 0.5.")),
}
_POSTED = (*_LAYOUT, *_TYPED, "date_order", "format", "rules", "repeats", "unrated")


def import_page(request: HttpRequest) -> HttpResponse:
    if "upload" in request.POST:
        upload = uploads.recall_upload(request, "results")
        return _go_on(request, upload) if upload else uploads.start_again(request)
    form = SourceForm(request.POST, request.FILES) if request.method == "POST" else SourceForm()
    if form.is_valid():
        upload = form.cleaned_data["upload"]
        try:
            preview = ImportResults(data={}, context={"upload": upload}).preview
            return _show(request, uploads.keep_upload(request, "results", upload), upload, preview)
        except Refusal as refusal:
            form.add_error(None, refusal.extra["problems"])
    return _page(
        request, form=form, imports=page_of(request, Import.objects.select_related("name", "by"), 10)
    )


def _go_on(request: HttpRequest, upload: Upload) -> HttpResponse:
    """Import the file if the user has confirmed it, and it reads as it did. Otherwise preview it again."""
    posted = request.POST
    data: dict[str, Any] = {
        name: posted[name] for name in (*_POSTED, "csrfmiddlewaretoken") if posted.get(name)
    }
    data |= {"answers": uploads.read_answers(request), "seen": posted.get("confirm", "")}
    data["skip_sheet"] = posted.getlist("skip_sheet")
    data["tie_breaks"] = ",".join(filter(None, posted.getlist("tie_break")))
    if posted.get("laid_out") == _describe_layout(request):
        data["columns"] = ",".join(posted.getlist("column"))
    action = ImportResults(data=data, context={"upload": upload})
    if not action.is_valid():  # The rest can still be previewed, beside what is wrong.
        errors = {name: " ".join(each) for name, each in action.errors.items()}
        action = ImportResults(
            data={k: v for k, v in data.items() if k not in errors}, context=action.context
        )
        return _show(request, posted["upload"], upload, action.preview, errors=errors)
    if not posted.get("confirm"):
        return _show(request, posted["upload"], upload, action.preview)
    answer = action.attempt(request, signed_in(request))
    if isinstance(answer, Refusal) or not answer:
        said = answer.message if answer and answer.code != "bad-file" else ""
        return _show(request, posted["upload"], upload, action.preview, refusal=said)
    carry_on()
    return redirect("import", answer)


def _describe_layout(request: HttpRequest) -> str:
    return "/".join([*(request.POST.get(name, "") for name in _LAYOUT), *request.POST.getlist("skip_sheet")])


def _show(request: HttpRequest, key: str, upload: Upload, preview: Preview, **context: Any) -> HttpResponse:
    posted, formats = request.POST, name_formats()
    questions = [each for each in preview.problems if each.template == DATE_DOUBT]
    problems = [each for each in preview.problems if each.template != DATE_DOUBT]
    dates = translate_options(DATE_ORDERS, _("Choose…") if questions else _("Automatic"))
    date_order = Select("date_order", _("Order of dates"), dates, posted.get("date_order", ""))
    asked = [replace(date_order, hint=describe_problems(questions)[0])] if questions else []
    encodings = uploads.offer_encodings(request, upload, preview.file.sample)
    if uploads.is_encoding_in_doubt(request, preview.file.sample):
        asked, encodings = [*encodings, *asked], []
    if count := preview.repeated + preview.repeated_recorded:
        options = {value: gettext(label) for value, label in REPEATS.items()}
        hint = gettext(REPEATED) % {"count": count} if posted.get("repeats") != "rated" else ""
        asked.append(
            Select("repeats", _("Games that were seen before"), options, posted.get("repeats", "skip"), hint)
        )
    alike, new = uploads.offer_answers(preview.questions)
    if sum(each.is_open for each in preview.questions) > uploads.MOST_QUESTIONS:
        context["refusal"] = _(
            "Too many names are in doubt to ask about them here. Import the file in parts."
        )
    rules = {"": _("As usual")} | dict(list_rule_sets())
    rows = preview.rows or preview.file.rows
    return _page(
        request,
        upload=key,
        file_name=upload.name,
        preview=preview,
        is_ready=not (preview.obstacles or preview.is_empty),
        problems=describe_problems(problems[:_MOST_LINES]),
        more_problems=len(problems[_MOST_LINES:]),
        doubts=describe_problems(preview.doubts),
        notes=describe_problems(preview.notes),
        asked=asked,
        alike=alike,
        new=new,
        events=[(each, formats[each.planned.plan.format]) for each in preview.events],
        rows=[(row, OUTCOMES.get(row.outcome, "")) for row in rows[:_SHOWN]],
        hidden=len(rows[_SHOWN:]),
        reading=[*_offer_layout(request, preview), *encodings, *([] if questions else [date_order])],
        columns=_offer_columns(preview),
        skipped=posted.getlist("skip_sheet"),
        laid_out=_describe_layout(request),
        settings=[
            Select("format", _("Format"), {"": _("Automatic"), **formats}, posted.get("format", "")),
            Select("rules", _("Rules"), rules, posted.get("rules", "")),
            *_offer_tie_breaks(request),
            Select(
                "unrated",
                _("Ratings"),
                {"": _("The games count"), "1": _("The games do not count")},
                posted.get("unrated", ""),
            ),
        ],
        typed=[
            {
                "name": name,
                "label": label,
                "hint": hint,
                "type": "date" if name == "date" else "text",
                "value": posted.get(name, ""),
                "error": context.get("errors", {}).get(name),
            }
            for name, (label, hint) in _TYPED.items()
        ],
        **context,
    )


def _offer_layout(request: HttpRequest, preview: Preview) -> list[Select]:
    table, layout, posted = preview.file.sample, preview.file.layout, request.POST
    shapes = translate_options(
        SHAPES, _("Automatic") if posted.get("shape") else name_guess(gettext(SHAPES[layout.shape]))
    )
    automatic = (
        _("Automatic") if posted.get("header") else name_guess(_("Row %(row)s") % {"row": layout.header})
    )
    rows = {"": automatic, "0": _("No headings"), **uploads.offer_header_rows(table)}
    return [
        Select("shape", _("Shape"), shapes, posted.get("shape", "")),
        Select("header", _("Row of headings"), rows, posted.get("header", "")),
        *uploads.offer_file_options(request, table),
    ]


def _offer_tie_breaks(request: HttpRequest) -> list[Select]:
    options = {"": _("As usual")} | {each.value: name_tie_break(each) for each in TieBreak}
    first, second = [*request.POST.getlist("tie_break"), "", ""][:2]
    return [
        Select("tie_break", _("First tie-break"), options, first),
        Select("tie_break", _("Second tie-break"), options | {"": "–"}, second),
    ]


def _offer_columns(preview: Preview) -> list[Select]:
    """Offer a role for each column, under its heading and above its first cells."""
    table, layout = preview.file.sample, preview.file.layout
    header, options = table.find_row(layout.header), translate_options(ROLES[layout.shape], _("Leave out"))
    body = [row for row in table.rows[:50] if row.number > layout.header]
    return [
        Select(
            "column",
            Truncator(header.get(column) if header else "").chars(40)
            or _("Column %(number)s") % {"number": column + 1},
            options,
            role,
            Truncator(", ".join([cell for row in body if (cell := row.get(column))][:3])).chars(45),
        )
        for column, role in enumerate(layout.roles[:_MOST_COLUMNS])
    ]


def _page(request: HttpRequest, **context: Any) -> HttpResponse:
    return admin_page(request, "tournaments/imports/results.html", _("Import past results"), **context)


def one_import(request: HttpRequest, import_id: str) -> HttpResponse:
    found = get_object_or_404(Import.objects.select_related("name", "by"), id=import_id)
    is_done = found.status == Import.Status.DONE
    leavers = len(imports.list_leavers(store.load(IMPORT, import_id))) if is_done else 0
    events = imports.list_events(import_id)
    # A festival lasts a few days. Events that are further apart are a club's nights.
    dates = [event.date for event in events]
    may_be_sections = 1 < len(events) <= 12 and (max(dates) - min(dates)).days < 6
    context = {"one": found, "events": events, "leavers": leavers, "may_be_sections": may_be_sections}
    return admin_page(request, "tournaments/imports/import.html", found, **context)


@require_POST
def undo(request: HttpRequest, import_id: str) -> HttpResponse:
    if refusal := UndoImport(data={}).attempt(request, import_id, signed_in(request)):
        messages.error(request, refusal.message)
    carry_on()
    return redirect("import", import_id)


urlpatterns = [
    path("admin/import-results/", admin.site.admin_view(import_page), name="import-results"),
    path("admin/imports/<slug:import_id>/", admin.site.admin_view(one_import), name="import"),
    path("admin/imports/<slug:import_id>/undo/", admin.site.admin_view(undo), name="undo-import"),
]
