"""Django's admin, under the club's name and behind the site's own sign-in."""

from typing import Any

from django.conf import settings
from django.contrib import admin
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, path, reverse
from django.utils.translation import gettext_lazy as _


class OrganiserSite(admin.AdminSite):
    site_title = _("Organise")
    index_title = _("Organise")
    enable_nav_sidebar = False

    def get_urls(self) -> list[URLPattern | URLResolver]:
        from accounts.mail.admin import mail_page  # The site is made before the models are loaded.

        from .club.views import club_settings

        return [
            path("accounts/club/", self.admin_view(club_settings), name="club"),
            path("accounts/club/mail/", self.admin_view(mail_page), name="mail"),
            *super().get_urls(),
        ]

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> TemplateResponse:
        from .health import find_problems
        from .server import phones

        is_laptop = phones.door is not None or settings.PIQUET_ANY_ADDRESS
        return super().index(request, {"problems": find_problems(), "is_laptop": is_laptop})

    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        # The admin's own form would bypass the rate limits and the second factor.
        if not request.user.is_authenticated:
            return redirect_to_login(request.GET.get("next") or reverse("admin:index"))
        if not self.has_permission(request):
            raise PermissionDenied(_("Only organisers may open this page."))
        return redirect("admin:index")
