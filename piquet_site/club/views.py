from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from accounts.club.middleware import club_of
from accounts.club.models import Club, current_club
from accounts.club.pictures import set_picture
from accounts.signin.access import require_owner, signed_in
from games.services.usual_terms import usual_terms
from games.web.table.forms import TermsForm
from piquet_site.core.action_forms import ActionForm
from piquet_site.core.edits import digest_values
from piquet_site.core.errors import Refusal
from piquet_site.core.pages import admin_page

from .actions import ChangeClub, ChangePicture, read_settings


class ClubForm(ActionForm):
    action = ChangeClub

    picture = forms.Field(
        label=_("Picture"),
        help_text=_("JPEG, PNG or WebP, up to 5 MB. A wide one suits best."),
        required=False,
        widget=forms.FileInput({"accept": "image/jpeg,image/png,image/webp"}),
    )

    def __init__(self, data: QueryDict | None, club: Club) -> None:
        settings = read_settings(club)
        super().__init__(data, initial=settings | {"seen": digest_values(settings)})
        self.rules = TermsForm(data, terms=usual_terms(club))

    def clean(self) -> None:
        if not self.rules.is_valid():
            self.add_error(None, _("The settings were not saved. Correct the usual rules."))

    def read(self) -> dict[str, Any]:
        terms = self.rules.terms()
        return {**super().read(), "rule_set": terms.rule_set, "house": terms.house}


def club_settings(request: HttpRequest) -> HttpResponse:
    """Organisers may read the settings, and owners change them."""
    form = ClubForm(request.POST if request.method == "POST" else None, club_of(request))
    if form.is_bound:
        require_owner(user := signed_in(request))
        # The picture first, and whatever else is refused, since a browser will not fill in a file again.
        _change_picture(request, form)
        if form.submit(request, user):
            messages.success(request, _("Saved."))
            return redirect(request.path)
        club_of(request).picture_digest = current_club().picture_digest
    return admin_page(request, "admin/club.html", _("Club settings"), form=form)


def _change_picture(request: HttpRequest, form: ClubForm) -> None:
    if "picture" in request.FILES:
        result = ChangePicture(data=request.FILES).attempt(request, signed_in(request))
        if isinstance(result, Refusal):
            form.add_error(None, _("Nothing was saved. Choose another picture, or none."))
            form.add_error("picture", result.message)
    elif "remove_picture" in request.POST:
        set_picture(signed_in(request), None)
