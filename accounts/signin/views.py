"""The two of allauth's pages that need more than a template."""

from contextlib import suppress
from typing import Any

from allauth.account import views
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render

from accounts.links.models import OneTimeLink
from accounts.links.services import require_signup_link
from accounts.links.views import LINK_FIELD, signup_secret
from accounts.mail.services import can_send_mail
from piquet_site.core.errors import Refusal
from piquet_site.core.pages import refusals_on


class Signup(views.SignupView):
    link: OneTimeLink | None = None

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if secret := request.session.pop(LINK_FIELD, ""):
            # A link that no longer holds is refused once, and then forgotten.
            self.link = require_signup_link(secret)
            request.session[LINK_FIELD] = secret
        return super().get(request, *args, **kwargs)

    def get_initial(self) -> dict[str, Any]:
        player = self.link and self.link.player
        known = {"name": player.name, "email": player.email} if player else {}
        return {**super().get_initial(), **known, LINK_FIELD: signup_secret(self.request)}

    def form_valid(self, form: BaseForm) -> Any:
        with refusals_on(form):
            return super().form_valid(form)
        return self.form_invalid(form)

    def form_invalid(self, form: BaseForm) -> Any:
        if secret := signup_secret(self.request):
            with suppress(Refusal):
                self.link = require_signup_link(secret)
        return super().form_invalid(form)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return {**super().get_context_data(**kwargs), "link": self.link}


def reset_password(request: HttpRequest) -> HttpResponseBase:
    if not can_send_mail():
        return render(request, "accounts/reset_without_mail.html")
    return views.password_reset(request)
