from django.contrib import admin
from django.db.models import Case, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from games.eventlog.admin import ProjectionAdmin

from .models import Dispute


@admin.register(Dispute)
class DisputeAdmin(ProjectionAdmin[Dispute]):
    list_display = ["__str__", "stage", "raised_by", "raised_at", "paused_until", "director"]
    list_filter = ["stage"]
    list_select_related = ["game__first", "game__second", "raised_by", "director"]
    # Open disputes first. The admin takes expressions here, though its stubs do not.
    ordering = [Case(When(stage=Dispute.Stage.OPEN, then=0), default=1).asc(), "-raised_at"]  # type: ignore[list-item]
    search_fields = ["game__id", "game__first__name", "game__second__name"]
    change_list_template = "games/disputes/changelist.html"

    def change_view(
        self, request: HttpRequest, object_id: str, *args: object, **kwargs: object
    ) -> HttpResponse:
        return redirect(get_object_or_404(Dispute, id=object_id))
