from django.contrib import admin
from django.db.models import Case, When
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from piquet_site.core.tags import moment

from .eventlog.admin import ProjectionAdmin
from .labels import name_rule_set, show_totals
from .models import Dispute, Game


@admin.register(Game)
class GameAdmin(ProjectionAdmin[Game]):
    list_display = ["__str__", "rules", "played", "status", "score", "when"]
    list_filter = ["status"]
    list_select_related = ["first", "second"]
    search_fields = ["id", "first__name", "second__name"]

    @admin.display(description=_("rules"), ordering="rule_set")
    def rules(self, game: Game) -> str:
        return name_rule_set(game.rule_set)

    @admin.display(description=pgettext_lazy("online or on paper", "played"), ordering="paper")
    def played(self, game: Game) -> str:
        return gettext("With real cards") if game.paper else gettext("Online")

    @admin.display(description=_("score"))
    def score(self, game: Game) -> str:
        return "" if (outcome := game.outcome) is None else show_totals(*outcome.totals)

    @admin.display(description=_("date"), ordering=Coalesce("played_at", "created_at"))
    def when(self, game: Game) -> str:
        return moment(game.played_at or game.created_at)

    def change_view(
        self, request: HttpRequest, object_id: str, *args: object, **kwargs: object
    ) -> HttpResponse:
        return redirect(get_object_or_404(Game, id=object_id))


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
