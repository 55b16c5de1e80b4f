from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path

from accounts.mail.admin import mail_page
from accounts.signin.access import signed_in

from .models import Club


@admin.register(Club)
class ClubAdmin(admin.ModelAdmin[Club]):
    fields = ["name", "time_zone", "joining", "members_only"]

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        club, _ = Club.objects.get_or_create(id=1)
        return redirect("admin:accounts_club_change", club.id)

    def get_urls(self) -> list[URLPattern]:
        return [path("mail/", self.admin_site.admin_view(mail_page), name="mail"), *super().get_urls()]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Club | None = None) -> bool:
        return signed_in(request).is_owner

    def has_delete_permission(self, request: HttpRequest, obj: Club | None = None) -> bool:
        return False
