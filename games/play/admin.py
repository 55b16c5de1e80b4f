from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from games.eventlog.admin import ProjectionAdmin

from .models import Game


@admin.register(Game)
class GameAdmin(ProjectionAdmin[Game]):
    list_display = ["__str__", "rule_set", "status", "first_total", "second_total", "paper", "created_at"]
    list_filter = ["status", "rule_set", "paper"]
    list_select_related = ["first", "second"]
    search_fields = ["id", "first__name", "second__name"]

    def change_view(
        self, request: HttpRequest, object_id: str, *args: object, **kwargs: object
    ) -> HttpResponse:
        return redirect(get_object_or_404(Game, id=object_id))
