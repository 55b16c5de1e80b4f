from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.players.models import Player
from accounts.players.services import players_by_id
from accounts.signin.access import visitor
from piquet_site.core.pages import page_of

from .chart import draw_chart
from .queries import chance_of, ratings_of, standings_of

_CHARTED = 200


def rating_panel(request: HttpRequest, player: Player) -> dict[str, Any]:
    """The player's rating in the rule set that `?rules=` names, or else their most played, with its chart."""
    standings = standings_of(player)
    if not standings:
        return {}
    shown = next((each for each in standings if each.rule_set == request.GET.get("rules")), standings[0])
    changes = list(player.rating_changes.filter(rule_set=shown.rule_set)[:_CHARTED])[::-1]
    context: dict[str, Any] = {"standings": standings, "standing": shown}
    if changes:
        before = (changes[0].rating - changes[0].change, changes[0].deviation)
        chart = draw_chart([before, *((each.rating, each.deviation) for each in changes)])
        context |= {"chart": chart, "since": changes[0].at, "until": changes[-1].at}
    if (user := visitor(request)) and user.player_id != player.id:
        context["chance"] = chance_of(ratings_of([user.player], shown.rule_set)[user.player_id], shown)
    return context


def rating_history(request: HttpRequest, player_id: str) -> HttpResponse:
    player = get_object_or_404(Player, id=player_id)
    if player.merged_into_id:
        return redirect("rating-history", player.merged_into_id)
    context = rating_panel(request, player)
    if not context:
        return redirect(player)
    page = page_of(request, player.rating_changes.filter(rule_set=context["standing"].rule_set), 50)
    opponents = players_by_id(line.opponent_id for line in page)
    lines = [(line, opponents.get(line.opponent_id)) for line in page]
    context |= {"player": player, "page": page, "lines": lines}
    return render(request, "accounts/ratings/history.html", context)
