"""What the home page shows of tournaments."""

from collections.abc import Iterable

from django import template
from django.db.models import Q

from accounts.codes.access import acting_player
from accounts.models import Player
from accounts.signin.access import visitor
from games.eventlog import store
from tournaments.domain.evolve import TOURNAMENT
from tournaments.formats import FORMATS
from tournaments.models import Entry, OpenMatch, Tournament
from tournaments.presenters.listing import current_tournaments
from tournaments.presenters.participation import Participation

register = template.Library()

_SHOWN = 7


@register.simple_tag(takes_context=True)
def own_matches(context: template.Context) -> list[tuple[OpenMatch, Player, bool]]:
    """List the reader's open matches, each with its opponent and whether it was recorded afterwards.

    Leagues and ladders show those that are still to be arranged.
    """
    me = acting_player(context["request"])
    if me is None:
        return []
    matches = OpenMatch.objects.of(me.id).filter(tournament__parent="").exclude(game=None)
    return [
        (match, match.second if match.first_id == me.id else match.first, _was_recorded(match))
        for match in matches
    ]


def _was_recorded(row: OpenMatch) -> bool:
    if row.tournament.round:
        return False
    match = store.load(TOURNAMENT, row.tournament_id).match_at(row.round, row.table)
    return match is not None and match.how == "recorded"


@register.simple_tag(takes_context=True)
def own_events(context: template.Context) -> list[tuple[Tournament, Participation]]:
    """List the events in play that the reader can drop in to, or in which they are a captain."""
    if (me := acting_player(context["request"])) is None:
        return []
    queues = [key for key, each in FORMATS.items() if each.stage.pairs_free_players]
    own = Q(id__in=Entry.objects.filter(player=me, status="in").values("tournament_id"))
    rows = (
        current_tournaments(None).exclude(venue="online").filter(own | Q(format__in=queues), status="running")
    )
    parts = [(row, Participation(store.load(TOURNAMENT, row.id), me.id)) for row in rows]
    return [
        (row, part) for row, part in parts if part.is_captain or (row.format in queues and not part.t.closed)
    ]


@register.simple_tag(takes_context=True)
def coming_tournaments(context: template.Context) -> Iterable[Tournament]:
    return current_tournaments(visitor(context["request"]))[:_SHOWN]
