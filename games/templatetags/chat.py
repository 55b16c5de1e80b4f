"""A table's chat, at the table and on its disputes' page: `{% load chat %}`."""

from typing import Any

from django import template

from accounts.models import Player
from accounts.signin.access import visitor
from accounts.talk.models import PHRASES, TEXT_LENGTH
from games.domain.play import GAME
from games.eventlog import store
from games.services import chat

register = template.Library()
register.simple_tag(chat.name_topic, name="chat_topic")


@register.inclusion_tag("games/chat/panel.html", takes_context=True)
def chat_panel(
    context: template.RequestContext, game_id: str, players: list[Player], seat: int
) -> dict[str, Any]:
    """Draw a player's chat without a query. Its lines are fetched when the live stream opens."""
    return {
        "game_id": game_id,
        "user": context["user"],
        "opponent": players[1 - seat],
        "phrases": PHRASES,
        "longest": TEXT_LENGTH,
    }


@register.inclusion_tag("games/chat/in_dispute.html", takes_context=True)
def chat_in_dispute(context: template.RequestContext, game_id: str, may_rule_on: list[int]) -> dict[str, Any]:
    return {
        "game_id": game_id,
        "dispute": may_rule_on[0] if may_rule_on and chat.has_messages(game_id) else None,
        "lines": chat.list_for_director(store.load(GAME, game_id), visitor(context.request)),
        "readings": chat.list_readings(game_id),
    }
