from typing import Any

from django.contrib import admin
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.utils.translation import gettext as _

from accounts.links import admin as links
from accounts.membership import admin as membership
from piquet_site.core.pages import admin_page, page_of

from .models import Player
from .register import GROUPS, list_records, search_records


@admin.register(Player)
class PlayerAdmin(admin.ModelAdmin[Player]):
    def get_urls(self) -> list[URLPattern]:
        guard = self.admin_site.admin_view
        return [
            path("invite/", guard(links.make_link), name="invite"),
            path("invite-everybody/", guard(links.invite_everybody), name="invite-everybody"),
            path("claims/<int:claim_id>/", guard(membership.settle_claim), name="settle-claim"),
            path("<slug:player_id>/link/", guard(links.make_link), name="player-link"),
            path("<slug:player_id>/do/<slug:action>/", guard(membership.act_on_player), name="player-action"),
            *super().get_urls(),
        ]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        shown = asked if (asked := request.GET.get("group", "")) in GROUPS else "all"
        records, query = list_records(shown), request.GET.get("q", "").strip()
        counts = list_records().aggregate(
            **{key: Count("id", filter=q) for key, (_label, q) in GROUPS.items()}
        )
        context = {
            "page": page_of(request, search_records(records, query) if query else records, 100),
            "groups": [
                (key, GROUPS[key][0], count) for key, count in counts.items() if count or key == shown
            ],
            "without_login": counts["no-login"],
        }
        return admin_page(
            request, "accounts/admin/players.html", _("Players"), shown=shown, query=query, **context
        )

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return membership.add_player(request)

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        return membership.manage_player(request, object_id)

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return False
