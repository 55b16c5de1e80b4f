from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.signin.access import signed_in

from .models import Club


@admin.register(Club)
class ClubAdmin(admin.ModelAdmin[Club]):
    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        club, _ = Club.objects.get_or_create(id=1)
        return redirect("admin:accounts_club_change", club.id)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Club | None = None) -> bool:
        return signed_in(request).is_owner

    def has_delete_permission(self, request: HttpRequest, obj: Club | None = None) -> bool:
        return False
