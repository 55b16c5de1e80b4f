"""Importing a past tournament in the admin: choose a file, look over a preview, confirm."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _

from accounts.ratings.models import list_rule_sets
from accounts.signin.access import signed_in
from piquet_site.core import ids
from piquet_site.core.errors import Refusal
from piquet_site.core.fields import NameField
from piquet_site.core.once import acts_once
from piquet_site.core.pages import admin_page
from tournaments.files import sheets
from tournaments.files.results import PastEvent, check_results, import_results
from tournaments.models import name_formats
from tournaments.services.organising import TITLE_LENGTH

from .uploads import describe_problems, keep_upload, recall_upload, sheet_field

_SHOWN = 100


class ResultsForm(forms.Form):
    file = forms.FileField(
        label=_("Results file"),
        help_text=_(
            "CSV or Excel, one row a match, headed round, first, second, first_score, second_score and date."
            " Without a date it counts as played today."
        ),
    )
    name = NameField(label=_("Name of the tournament"), max_length=TITLE_LENGTH)
    format = forms.ChoiceField(label=_("Format"), choices=name_formats)
    rule_set = forms.ChoiceField(label=_("Rules"), choices=list_rule_sets)
    rated = forms.BooleanField(label=_("Its games count for ratings"), required=False, initial=True)
    slug = forms.SlugField(
        label=_("Short name"),
        required=False,
        max_length=60,
        help_text=_("The end of its address. Leave it empty to have one made from the name."),
    )
    sheet = sheet_field()

    def clean(self) -> dict[str, Any]:
        """Read and check the file, into `preview`."""
        if self.errors:
            return {}
        given = dict(self.cleaned_data)
        source, sheet = given.pop("file").read(sheets.MAX_BYTES + 1), given.pop("sheet") or None
        given["slug"] = given["slug"] or slugify(given["name"])[:60] or ids.new_id()
        try:
            rows = sheets.read_results(source, one_event=True, sheet=sheet)
            return {"preview": check_results(PastEvent(rows, **given))}
        except sheets.SheetError as error:
            raise forms.ValidationError(describe_problems(error.problems)) from error
        except Refusal as refusal:
            raise forms.ValidationError({"slug": refusal.message}) from refusal


@acts_once
def _confirm(request: HttpRequest) -> HttpResponse:
    if not (event := recall_upload(request, "results")):
        raise Refusal("stale-preview", _("That preview is out of date. Choose the file again."))
    try:
        messages.success(request, import_results(event, by=signed_in(request)).summary)
    except sheets.SheetError as error:  # The club's players have changed since the preview.
        raise Refusal("bad-results", " ".join(describe_problems(error.problems))) from error
    return redirect("tournament", event.slug)


def import_page(request: HttpRequest) -> HttpResponse:
    if "upload" in request.POST:
        return _confirm(request)
    form = ResultsForm(request.POST, request.FILES) if request.method == "POST" else ResultsForm()
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        preview = form.cleaned_data["preview"]
        context = {
            "upload": keep_upload(request, "results", preview.event),
            "preview": preview,
            "newcomers": [match.player for match in preview.players.matches if match.verdict == "new"],
            "rows": preview.event.rows[:_SHOWN],
            "hidden": len(preview.event.rows[_SHOWN:]),
        }
    return admin_page(request, "tournaments/imports/results.html", _("Import past results"), **context)


urlpatterns = [path("admin/import-results/", admin.site.admin_view(import_page), name="import-results")]
