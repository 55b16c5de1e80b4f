from django.contrib import admin
from django.forms import ModelForm
from django.http import HttpRequest

from .access import signed_in
from .models import User, note_handover


@admin.register(User)
class UserAdmin(admin.ModelAdmin[User]):
    list_display = ["username", "player", "role", "last_login"]
    ordering = ["player__name_key"]
    list_filter = ["role"]
    search_fields = ["username", "player__name"]
    fields = ["username", "player", "role", "is_active"]
    readonly_fields = ["username", "player", "is_active"]

    def save_model(self, request: HttpRequest, obj: User, form: ModelForm[User], change: bool) -> None:
        if form.has_changed():
            obj.save(update_fields=["role"])
            note_handover(obj.player_id)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """Let owners set any role but their own, so that the club always keeps an owner."""
        user = signed_in(request)
        return user.is_owner and obj != user

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False
