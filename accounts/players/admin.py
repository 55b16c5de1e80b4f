from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.utils.decorators import method_decorator
from django.utils.translation import gettext_lazy as _

from accounts.membership import admin as membership
from piquet_site.core.once import acts_once

from .forms import PlayerForm
from .models import Player, Status


@admin.register(Player)
class PlayerAdmin(admin.ModelAdmin[Player]):
    form = PlayerForm
    list_display = ["full_name", "email", "user", "status", "merged_into"]
    list_filter = ["status"]
    list_select_related = ["user", "merged_into"]
    search_fields = ["name", "email", "user__username"]
    change_list_template = "accounts/admin/players.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return Player.objects.people().exclude(status__in=[Status.ERASED, Status.UNLISTED])

    @admin.display(description=_("name"), ordering="name_key")
    def full_name(self, player: Player) -> str:
        return player.name

    def get_urls(self) -> list[URLPattern]:
        guard = self.admin_site.admin_view
        return [
            path("invite/", guard(membership.make_link), name="invite"),
            path("claims/<int:claim_id>/", guard(membership.settle_claim), name="settle-claim"),
            path("<slug:player_id>/link/", guard(membership.make_link), name="player-link"),
            path("<slug:player_id>/merge/", guard(membership.merge_player), name="merge-player"),
            path("<slug:player_id>/do/<slug:action>/", guard(membership.act_on_player), name="player-action"),
            *super().get_urls(),
        ]

    @method_decorator(acts_once)
    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return super().add_view(request, *args, **kwargs)

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        return membership.manage_player(request, object_id)

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return False
