from allauth.account.utils import perform_login
from django import forms
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from accounts.signin.access import visitor
from accounts.signin.forms import new_password_field
from accounts.signin.models import login_of
from piquet_site.core.errors import Conflict

from .services import require_link, set_password_by_link

#: Where a sign-up's link is kept: in the session until the form is drawn, then in the form.
LINK_FIELD = "one_time_link"


class PasswordForm(forms.Form):
    password = new_password_field(_("New password"))


@never_cache
def follow_link(request: HttpRequest, secret: str) -> HttpResponse:
    """Show a link's form. Opening it does not use it up, since chat programs open links to preview them."""
    link = require_link(secret)
    user = login_of(link.player) if link.player else None
    if user is None:
        if visitor(request):
            raise Conflict(
                "signed-in", _("This link makes a new login. Sign out first, or use another browser.")
            )
        request.session[LINK_FIELD] = secret
        return redirect("account_signup")
    if (browsing := visitor(request)) and browsing.player_id == link.issued_by_id:
        raise Conflict("own-link", _("This link is for %(name)s to open, not you.") % {"name": link.player})
    form = PasswordForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/link.html", {"form": form, "login": user})
    set_password_by_link(secret, user, form.cleaned_data["password"])
    logout(request)
    # Through allauth, which still asks for the second factor.
    response: HttpResponse = perform_login(request, user)
    return response


def signup_secret(request: HttpRequest) -> str:
    """A form says which link it was drawn for, so that it can never turn into another sign-up."""
    return str((request.POST if request.method == "POST" else request.session).get(LINK_FIELD, ""))
