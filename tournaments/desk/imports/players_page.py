"""Importing players in the admin: choose a file, look over a preview, confirm."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from django.contrib import admin, messages
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.signin.access import next_path
from piquet_site.core import ids
from piquet_site.core.once import acts_once, digest
from piquet_site.core.pages import admin_page
from piquet_site.core.transactions import writing
from tournaments.files import sheets
from tournaments.files.players import import_players, list_known_names, plan_import

from .players_forms import LayoutForm, SourceForm, read_layout, word_problem

_KEPT_SECONDS = 3600
_SHOWN = 300

Then = Callable[[list[Player]], str | None]


def import_page(request: HttpRequest, then: Then = lambda players: None) -> HttpResponse:
    """`then` is given the players in the import's transaction, so that a desk can enter them and say so."""
    if "confirm" in request.POST:
        return _confirm(request, then)
    if "upload" in request.POST:
        table = _recall_table(request)
        return _preview(request, request.POST["upload"], table) if table else _start_again(request)
    form = SourceForm(request.POST, request.FILES) if request.method == "POST" else SourceForm()
    if not form.is_valid():
        return _page(request, form=form)
    upload, table = ids.new_id(), form.cleaned_data["table"]
    cache.set(_cache_key(request), (upload, table), _KEPT_SECONDS)
    return _preview(request, upload, table)


@acts_once
def _confirm(request: HttpRequest, then: Then) -> HttpResponse:
    if not (table := _recall_table(request)):
        return _start_again(request)
    with suppress(sheets.SheetError), writing():
        entries = _read(request, table).entries
        # Only what has been previewed is imported: the button names the players that it was drawn for.
        if entries and request.POST["confirm"] == digest(entries):
            done = import_players(entries)
            said = then(done.players)
            cache.delete(_cache_key(request))
            messages.success(request, _("Players imported: %(summary)s.") % {"summary": done.summary})
            if said:
                messages.info(request, said)
            return redirect(next_path(request, "admin:accounts_player_changelist"))
    messages.warning(request, _("Nothing is imported yet, as the list has changed. Look it over again."))
    return _preview(request, request.POST["upload"], table)


def _cache_key(request: HttpRequest) -> str:
    """The table waits there between the steps. One for each organiser, so abandoned ones do not pile up."""
    return f"import-players:{request.user.pk}"


def _recall_table(request: HttpRequest) -> sheets.Table | None:
    upload, table = cache.get(_cache_key(request), (None, None))
    return table if upload == request.POST.get("upload") else None


def _start_again(request: HttpRequest) -> HttpResponse:
    messages.error(request, _("That preview is out of date. Choose the list again."))
    return redirect(request.get_full_path())


def _find_layout(request: HttpRequest, table: sheets.Table) -> sheets.Layout:
    return read_layout(request.POST) if "upload" in request.POST else sheets.guess_layout(table)


def _find_correction(request: HttpRequest) -> str | None:
    """The names as the user has rewritten them, if she has. They then stand in for the table."""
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
        context |= {"notes": _word(read.notes), "doubts": _word(read.doubts)}
        plan = plan_import(read.entries)
    except sheets.SheetError as error:
        return _page(request, problems=_word(error.problems), **context)
    # However long the list, no row with a note is left out.
    shown = [match for number, match in enumerate(plan.matches) if number < _SHOWN or match.note]
    context |= {"plan": plan, "shown": shown, "hidden": len(plan.matches) - len(shown)}
    return _page(request, seen=digest(read.entries), **context)


def _word(problems: Iterable[sheets.Problem]) -> list[str]:
    return list(map(word_problem, problems))


def _page(request: HttpRequest, **context: Any) -> HttpResponse:
    return admin_page(request, "tournaments/imports/players.html", _("Import players"), **context)


urlpatterns = [path("admin/import-players/", admin.site.admin_view(import_page), name="import-players")]
