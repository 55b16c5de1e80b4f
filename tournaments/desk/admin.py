from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.eventlog.admin import ProjectionAdmin
from piquet_site.core.tags import moment
from tournaments.formats import LADDER_FORMATS
from tournaments.models import Tournament, name_formats

from .setup import new_tournament


class FormatFilter(admin.SimpleListFilter):
    """Offers only the formats that the club has used."""

    title, parameter_name = _("format"), "format"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        used = set(Tournament.objects.order_by().values_list("format", flat=True).distinct())
        return [(key, name) for key, name in name_formats().items() if key in used]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Tournament]) -> QuerySet[Tournament]:
        return queryset.filter(format=self.value()) if self.value() else queryset


@admin.register(Tournament)
class TournamentAdmin(ProjectionAdmin[Tournament]):
    list_display = ["name", "when", "status", "format", "played", "players", "round", "copy"]
    list_filter = ["status", FormatFilter, "venue"]
    list_select_related = ["title"]
    search_fields = ["title__body", "slug"]
    change_list_template = "tournaments/desk/tournaments.html"

    @admin.display(description=_("name"), ordering="title__body")
    def name(self, tournament: Tournament) -> str:
        return str(tournament)

    @admin.display(description=_("date"), ordering="date")
    def when(self, tournament: Tournament) -> str:
        return moment(tournament.date)

    @admin.display(description=pgettext_lazy("online or with real cards", "played"), ordering="venue")
    def played(self, tournament: Tournament) -> str:
        return tournament.name_venue()

    @admin.display(description=_("next time"))
    def copy(self, tournament: Tournament) -> str:
        url = reverse("admin:tournaments_tournament_add", query={"copy": tournament.slug})
        return format_html('<a href="{}">{}</a>', url, _("Copy"))

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        live = Tournament.objects.filter(status__in=["open", "running"], parent="")
        at_once = live.exclude(format__in=LADDER_FORMATS).count()
        return super().changelist_view(request, {"may_be_sections": at_once > 1, **(extra_context or {})})

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return new_tournament(request)

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        return redirect("desk", get_object_or_404(Tournament, id=object_id).slug)
