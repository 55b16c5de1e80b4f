"""Keeping people signed in while they use the site, and bringing them back when they were not."""

import time
from typing import Any
from urllib.parse import urlsplit, urlunsplit

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.contrib.sessions.backends.base import UpdateError
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from piquet_site.core.errors import Forbidden

_RENEWED_AT = "renewed_at"
#: Renewing at every request would add a write to every move.
RENEW_SECONDS = 3600


class SignInMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # A choice of language may lead back to the sign-in page, and has not been refused for that.
        if request.path.startswith(("/api/", "/healthz", "/live/", "/language/")):
            return response
        # The clock may have been set back, hence `abs`.
        if request.session.keys() and abs(time.time() - request.session.get(_RENEWED_AT, 0)) > RENEW_SECONDS:
            _renew_if_possible(request)
        if request.user.is_authenticated:
            return response
        response = _return_to_page(request, response)
        if "HX-Request" in request.headers:
            response["X-Signed-Out"] = "1"  # For live.js, since the page may have been drawn for a member.
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Forbidden) and error.code == "sign-in":
            return redirect_to_login(request.get_full_path())
        return None


def renew_session(request: HttpRequest, **details: Any) -> None:
    """Mark the session as changed, so that it is saved with a new expiry."""
    request.session[_RENEWED_AT] = int(time.time())


def _renew_if_possible(request: HttpRequest) -> None:
    """Renew the session, but still serve the page if the disk is full or another tab has signed out."""
    renew_session(request)
    try:
        request.session.save()
    except UpdateError:
        request.session.modified = False


def _return_to_page(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """After sign-in, return to the page that held the form or fragment, since its own address is no page."""
    target, is_htmx = urlsplit(response.get("Location", "")), "HX-Request" in request.headers
    ways_in = {reverse(name): reverse(name) for name in ("account_login", "hall-code")}
    ways_in[reverse("admin:login")] = reverse("account_login")
    if target.path not in ways_in or "next=" not in target.query or not (is_htmx or request.method == "POST"):
        return response
    page = request.headers.get("HX-Current-URL") or request.headers.get("Referer", "")
    if not url_has_allowed_host_and_scheme(page, {request.get_host()}):
        page = reverse("home")
    if request.method == "POST":
        messages.warning(
            request, _("You were not signed in, so that was not done. Sign in, and do it again.")
        )
    response = redirect_to_login(urlunsplit(("", "", *urlsplit(page)[2:])), ways_in[target.path])
    return HttpResponseClientRedirect(response.url) if is_htmx else response
