"""What the home page shows of tournaments."""

from collections.abc import Iterable

from django import template

from accounts.codes.access import acting_player
from accounts.models import Player
from accounts.signin.access import visitor
from tournaments.models import OpenMatch, Tournament
from tournaments.presenters.listing import current_tournaments

register = template.Library()

_SHOWN = 5


@register.simple_tag(takes_context=True)
def own_matches(context: template.Context) -> list[tuple[OpenMatch, Player]]:
    """List the reader's open matches, each with its opponent. Leagues show their own fixtures."""
    me = acting_player(context["request"])
    if me is None:
        return []
    matches = OpenMatch.objects.of(me.id).filter(tournament__parent="")
    return [(match, match.second if match.first_id == me.id else match.first) for match in matches]


@register.simple_tag(takes_context=True)
def coming_tournaments(context: template.Context) -> Iterable[Tournament]:
    return current_tournaments(visitor(context["request"]))[:_SHOWN]
