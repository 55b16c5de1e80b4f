"""The reader's own part of a tournament's pages: their one next step."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from accounts.codes.access import acting_player
from accounts.models import Player
from accounts.players.services import players_by_id
from tournaments.domain.state import TournamentState
from tournaments.presenters import labels
from tournaments.presenters.participation import Participation, phase_topic
from tournaments.services.queries import find_tournament


def describe_strip(
    request: HttpRequest, t: TournamentState, players: Mapping[str, Player] | None = None
) -> dict[str, Any]:
    """Give the context of `parts/you.html`. Without `players`, it reads only those whom it names."""
    me = acting_player(request)
    part = Participation(t, me.id if me else "")
    context = {"me": part.player_id, "part": part}
    context["own_topics"] = f"{phase_topic(t)} {me.topic}" if me else phase_topic(t)
    if (match := part.match) is None:
        return context
    opponent = match.players[1 - match.players.index(part.player_id)]
    return context | {
        "match": match,
        "stage": labels.name_slots(t)[match.slot] if match.slot else "",
        "opponent": (players or players_by_id([opponent]))[opponent],
    }


@never_cache
def strip_page(request: HttpRequest, slug: str) -> HttpResponse:
    """Show the strip alone. In a club for members only, it is all that a personal code opens."""
    tournament, t = find_tournament(slug)
    template = "tournaments/parts/you.html" if "HX-Request" in request.headers else "tournaments/you.html"
    return render(request, template, {"tournament": tournament, "t": t} | describe_strip(request, t))
