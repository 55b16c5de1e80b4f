"""Best play on a dispute's page: `{% load review %}`."""

from typing import Any

from django import template

from accounts.signin.access import visitor
from games.presenters.review import find_best_play
from piquet_site.core.errors import Refusal

register = template.Library()


@register.inclusion_tag("games/review/best_play.html", takes_context=True)
def best_play(context: template.RequestContext, game_id: str, dispute: int) -> dict[str, Any]:
    try:
        return {"best": find_best_play(game_id, dispute, visitor(context.request)), "names": context["names"]}
    except Refusal as refusal:
        return {"why_not": refusal.message}
