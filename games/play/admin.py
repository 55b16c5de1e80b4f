from django.contrib import admin
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.eventlog.admin import ProjectionAdmin
from games.words import name_rule_set, show_totals
from piquet_base.tags import moment

from .models import Game


@admin.register(Game)
class GameAdmin(ProjectionAdmin[Game]):
    list_display = ["__str__", "rules", "played", "status", "score", "when"]
    list_filter = ["status"]
    list_select_related = ["first", "second"]
    search_fields = ["id", "first__name", "second__name"]

    @admin.display(description=_("rules"), ordering="rule_set")
    def rules(self, game: Game) -> str:
        return name_rule_set(game.rule_set)

    @admin.display(description=_("played"), ordering="paper")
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
