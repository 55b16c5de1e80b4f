"""Disputes and paper tables on other subjects' pages: `{% load disputes %}`."""

from typing import Any

import msgspec
from django import template
from django.utils import timezone

from accounts.club.middleware import club_of
from accounts.codes.access import code_holder
from accounts.models import Player
from accounts.signin.access import visitor
from games.domain import hearings
from games.domain.paper_sheet import MOST_POINTS
from games.domain.play import GAME
from games.eventlog import store
from games.models import Dispute
from games.presenters.disputes import read_disputes
from games.presenters.review import find_best_play
from games.services import contexts, dispute_access
from games.services.disputes import LONGEST_TEXT
from games.services.exports import latest_receipt
from games.web.access import find_player_id
from games.web.paper_table import table_context
from piquet_site.core.digests import digest
from piquet_site.core.errors import Refusal

register = template.Library()


@register.simple_tag(takes_context=True)
def dispute_summary(context: template.RequestContext, game_id: str) -> dict[str, Any]:
    """Gather what the table shows of a game's disputes. A spectator learns only that play has stopped."""
    game, user = store.load(GAME, game_id), visitor(context.request)
    player_id = find_player_id(context.request, game)
    seat = game.seat_of(player_id)
    is_director = seat is None and dispute_access.is_director(game, user)
    disputes = game.disputes
    # Only practice is given its cards, and nothing is at stake in it.
    may_dispute = not game.setup.pack and hearings.may_raise_dispute(game, player_id, timezone.now())
    return {
        "paused_until": game.paused_until,
        "is_director": is_director,
        **(msgspec.structs.asdict(read_disputes(game)) if seat is not None or is_director else {}),
        # A notice that was dismissed comes back when this changes.
        "stamp": digest(
            ([case.stage for case in disputes.cases], len(disputes.rulings), bool(game.paused_until))
        ),
        "may_dispute": may_dispute,
        "may_flag": may_dispute and bool(game.outcome or game.last_move),
        "receipt": None if seat is None else latest_receipt(game),
    }


@register.simple_tag(takes_context=True)
def may_browse(context: template.Context) -> bool:
    """Say whether to link to other pages. In a members-only club they would ask a code holder to sign in."""
    request = context.get("request")
    return request is None or request.user.is_authenticated or not club_of(request).members_only


@register.simple_tag
def longest_text() -> int:
    return LONGEST_TEXT


@register.simple_tag
def most_points() -> int:
    return MOST_POINTS


@register.simple_tag
def dispute_queue() -> list[Dispute]:
    return list(Dispute.objects.waiting())


@register.simple_tag(takes_context=True)
def own_disputes(context: template.RequestContext) -> list[Dispute]:
    """List the open disputes that the visitor is a party to, or may rule on."""
    user = visitor(context.request)
    if user is None:
        return []

    def concerns(dispute: Dispute) -> bool:
        home, key = contexts.find(dispute.game.context)
        involved = (dispute.game.first_id, dispute.game.second_id, dispute.director_id)
        return user.is_organiser or user.player_id in involved or home.directs(key, user.player_id)

    return list(filter(concerns, Dispute.objects.waiting()))


@register.simple_tag(takes_context=True)
def paper_table(context: template.RequestContext, game_id: str) -> dict[str, Any]:
    return table_context(context.request, store.load(GAME, game_id))


@register.simple_tag(takes_context=True)
def holder_of_code(context: template.RequestContext) -> Player | None:
    return None if visitor(context.request) else code_holder(context.request)


@register.inclusion_tag("games/review/best_play.html", takes_context=True)
def best_play(context: template.RequestContext, game_id: str, dispute: int) -> dict[str, Any]:
    try:
        return {"best": find_best_play(game_id, dispute, visitor(context.request)), "names": context["names"]}
    except Refusal as refusal:
        return {"why_not": refusal.message}
