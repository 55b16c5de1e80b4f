from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.club.middleware import club_of
from accounts.club.models import Club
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

    def __init__(self, data: QueryDict | None, club: Club) -> None:
        settings = read_settings(club)
        super().__init__(data, initial=settings | {"seen": digest_values(settings)})
        self.rules = TermsForm(data, terms=usual_terms(club))

    def clean(self) -> None:
        if not self.rules.is_valid():
            self.add_error(None, _("Nothing was saved. Correct the usual rules."))

    def read(self) -> dict[str, Any]:
        terms = self.rules.terms()
        return {**super().read(), "rule_set": terms.rule_set, "house": terms.house}


def club_settings(request: HttpRequest) -> HttpResponse:
    """Organisers may read the settings, and owners change them."""
    user, data = signed_in(request), None
    if request.method == "POST":
        require_owner(user)
        if "picture" in request.GET:
            return _change_picture(request)
        data = request.POST
    form = ClubForm(data, club_of(request))
    if form.submit(request, user):
        messages.success(request, _("Saved."))
        return redirect(request.path)
    return admin_page(request, "admin/club.html", _("Club settings"), form=form)


def _change_picture(request: HttpRequest) -> HttpResponse:
    if "remove" in request.POST:
        set_picture(signed_in(request), None)
    elif isinstance(
        result := ChangePicture(data=request.FILES).attempt(request, signed_in(request)), Refusal
    ):
        messages.error(request, _("Choose a picture first.") if result.code == "invalid" else result.message)
    return redirect(request.path)
