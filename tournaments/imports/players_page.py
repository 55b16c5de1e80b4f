"""Importing players in the admin: choose a file, look over a preview, confirm."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.signin.access import next_path
from piquet_base import ids
from piquet_base.pages import admin_page
from piquet_base.transactions import writing
from tournaments import sheets

from .players import import_players, plan_import
from .players_forms import LayoutForm, SourceForm, read_layout, word_problem

_KEPT_SECONDS = 3600
_SHOWN = 300


def import_page(
    request: HttpRequest, then: Callable[[list[Player]], object] = lambda players: None
) -> HttpResponse:
    """`then` is given the players in the import's transaction, so that a desk can enter them."""
    # The table waits here between the steps. One for each organiser, so abandoned ones do not pile up.
    key = f"import-players:{request.user.pk}"
    if "upload" not in request.POST:
        form = SourceForm(request.POST, request.FILES) if request.method == "POST" else SourceForm()
        if not form.is_valid():
            return _page(request, form=form)
        upload, table = ids.new_id(), form.cleaned_data["table"]
        cache.set(key, (upload, table), _KEPT_SECONDS)
        return _preview(request, upload, table, sheets.guess_layout(table))

    upload, table = cache.get(key, (None, None))
    if upload != request.POST["upload"]:
        messages.error(request, _("That preview is out of date. Choose the list again."))
        return redirect(request.get_full_path())
    layout = read_layout(request.POST)
    # Only what has been previewed is imported: the button names the layout that it was drawn for.
    if request.POST.get("confirm") != str(layout):
        return _preview(request, upload, table, layout)
    try:
        with writing():
            done = import_players(sheets.parse_entries(table, layout).entries)
            then(done.players)
    except sheets.SheetError:
        return _preview(request, upload, table, layout)
    cache.delete(key)
    messages.success(request, _("Players imported: %(summary)s.") % {"summary": done.summary})
    return redirect(next_path(request, "admin:accounts_player_changelist"))


def _preview(request: HttpRequest, upload: str, table: sheets.Table, layout: sheets.Layout) -> HttpResponse:
    context: dict[str, Any] = {"upload": upload, "layout": layout, "columns": LayoutForm(table, layout)}
    try:
        read = sheets.parse_entries(table, layout)
        plan = plan_import(read.entries)
    except sheets.SheetError as error:
        return _page(request, problems=list(map(word_problem, error.problems)), **context)
    # However long the list, no row with a note is left out.
    shown = [match for number, match in enumerate(plan.matches) if number < _SHOWN or match.note]
    context |= {"plan": plan, "shown": shown, "hidden": len(plan.matches) - len(shown)}
    return _page(request, notes=list(map(word_problem, read.notes)), **context)


def _page(request: HttpRequest, **context: Any) -> HttpResponse:
    return admin_page(request, "tournaments/imports/players.html", _("Import players"), **context)


urlpatterns = [path("admin/import-players/", admin.site.admin_view(import_page), name="import-players")]
