"""The two of allauth's pages that need more than a template."""

from typing import Any

from allauth.account import views
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render

from accounts.links.views import signup_link
from accounts.mail.services import can_send_mail


class Signup(views.SignupView):
    def get_initial(self) -> dict[str, Any]:
        link = signup_link(self.request)
        known = {"name": link.player.name, "email": link.player.email} if link and link.player else {}
        return {**super().get_initial(), **known}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return {**super().get_context_data(**kwargs), "link": signup_link(self.request)}


def reset_password(request: HttpRequest) -> HttpResponseBase:
    if not can_send_mail():
        return render(request, "accounts/reset_without_mail.html")
    return views.password_reset(request)
