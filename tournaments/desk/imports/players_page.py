"""Importing players in the admin: choose a file, look over a preview, confirm."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.utils.translation import gettext as _
from rest_framework import serializers

from accounts.models import Player
from accounts.signin.access import next_path
from piquet_site.core.actions import Action, require_unchanged
from piquet_site.core.digests import digest
from piquet_site.core.errors import Conflict
from piquet_site.core.pages import admin_page
from piquet_site.core.transactions import writing
from tournaments.files import sheets
from tournaments.files.players import import_players, list_known_names, plan_import

from .players_forms import LayoutForm, SourceForm, read_layout
from .uploads import StalePreview, describe_problems, forget_upload, keep_upload, recall_upload

_SHOWN = 300

Then = Callable[[list[Player]], str | None]


class ImportPlayers(Action):
    """Import the list, if it still reads as it did in the preview."""

    seen = serializers.CharField()

    def perform(self, request: HttpRequest, then: Then, seen: str) -> None:
        with writing():
            entries = _read(request, recall_upload(request, "players")).entries
            require_unchanged(seen, digest(entries) if entries else "", "")
            done = import_players(entries)
            said = then(done.players)
        forget_upload(request, "players")
        messages.success(request, _("Players imported: %(summary)s.") % {"summary": done.summary})
        if said:
            messages.info(request, said)


def import_page(request: HttpRequest, then: Then = lambda players: None) -> HttpResponse:
    """`then` is given the players in the import's transaction, so that a desk can enter them and say so."""
    if "upload" in request.POST:
        try:
            if "confirm" in request.POST and _confirm(request, then):
                return redirect(next_path(request, "admin:accounts_player_changelist"))
            return _preview(request, request.POST["upload"], recall_upload(request, "players"))
        except StalePreview as refusal:
            messages.error(request, refusal.message)
            return redirect(request.get_full_path())
    form = SourceForm(request.POST, request.FILES) if request.method == "POST" else SourceForm()
    if not form.is_valid():
        return _page(request, form=form)
    table = form.cleaned_data["table"]
    return _preview(request, keep_upload(request, "players", table), table)


def _confirm(request: HttpRequest, then: Then) -> bool:
    action = ImportPlayers(data={"key": request.POST["upload"], "seen": request.POST["confirm"]})
    try:
        if repeated := action.run((request.user.pk, request.path), request, then):
            messages.info(request, repeated)
    except (sheets.SheetError, serializers.ValidationError, Conflict) as error:
        if isinstance(error, Conflict) and error.code != "changed":
            raise
        messages.warning(request, _("Nothing is imported yet, as the list has changed. Look it over again."))
        return False
    return True


def _find_layout(request: HttpRequest, table: sheets.Table) -> sheets.Layout:
    return read_layout(request.POST) if "upload" in request.POST else sheets.guess_layout(table)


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
