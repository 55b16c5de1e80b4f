from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path

from games.eventlog.admin import ProjectionAdmin
from tournaments.leagues.models import League

from . import admin_views as views


@admin.register(League)
class LeagueAdmin(ProjectionAdmin[League]):
    list_display = ["title", "kind", "season", "in_season"]
    actions = None
    change_list_template = "leagues/admin/leagues.html"

    def get_urls(self) -> list[URLPattern]:
        guard = self.admin_site.admin_view
        return [
            path("<slug:league_id>/settings/", guard(views.edit_league), name="league-settings"),
            path("<slug:league_id>/members/", guard(views.add_members), name="league-members"),
            path(
                "<slug:league_id>/members/<slug:player_id>/", guard(views.remove_member), name="league-remove"
            ),
            path("<slug:league_id>/nights/", guard(views.count_night), name="league-nights"),
            path("<slug:league_id>/next-season/", guard(views.next_season), name="league-next-season"),
            path("<slug:league_id>/close/<int:number>/", guard(views.close_season), name="league-close"),
            path("<slug:league_id>/extend/<slug:fixture_id>/", guard(views.extend), name="league-extend"),
            *super().get_urls(),
        ]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return True

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return views.add_league(request)

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        return views.manage_league(request, object_id)
