from django.contrib import admin
from django.http import HttpRequest

from .models import Player


@admin.register(Player)
class PlayerAdmin(admin.ModelAdmin[Player]):
    list_display = ["name", "email", "starting_rating", "user"]
    list_select_related = ["user"]
    search_fields = ["name", "email"]

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return False
