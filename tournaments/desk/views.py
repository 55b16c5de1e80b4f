"""The desk: one live page, and the address to which its forms post."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_POST
from django_htmx.http import retarget
from rest_framework.exceptions import ValidationError

from accounts.models import Player
from accounts.signin.access import require_organiser
from piquet_base.api.errors import describe_invalid
from piquet_base.errors import Refusal
from piquet_base.pages import admin_page
from tournaments.conduct import agenda, draw, entries
from tournaments.conduct.stream import TOURNAMENT
from tournaments.conduct.words import describe_missing
from tournaments.imports.players_page import import_page
from tournaments.public.standings import read_standings
from tournaments.public.words import describe_plan

from . import overview, timing
from .access import Desk, at_desk
from .actions import ACTIONS
from .printouts import PRINTOUTS


@at_desk
def desk_page(request: HttpRequest, desk: Desk) -> HttpResponse:
    t, shown = desk.t, overview.find_round(desk, overview.asked_round(request))
    return admin_page(
        request,
        "tournaments/desk/desk.html",
        desk.tournament,
        tournament=desk.tournament,
        t=t,
        topic=TOURNAMENT.stream(t.id),
        plan=describe_plan(t.plan),
        round=shown,
        round_numbers=range(1, len(t.rounds) + bool(t.draft) + 1),
        faults=overview.list_warnings(t),
        can_swap=draw.is_swiss_round(t),
        places=read_standings(t, desk.players).places if t.rounds else [],
        printouts=PRINTOUTS,
        entered=overview.list_entries(desk, "in"),
        waiting=overview.list_entries(desk, "waiting"),
        withdrawn=overview.list_entries(desk, "withdrawn"),
        takes_entries=entries.takes_entry_of(t, ""),
        is_entered=desk.user.player_id in t.entries,
        members=Player.objects.active().people().values_list("name", flat=True),
        **_next_step(desk),
    )


@require_POST
@at_desk
def act(request: HttpRequest, desk: Desk, name: str) -> HttpResponse:
    """A refusal is drawn inside the form that was sent, which so keeps what was typed."""
    if name not in ACTIONS:
        raise Http404
    try:
        said = ACTIONS[name](data=request.POST).run(desk)
    except ValidationError as error:
        refusal = Refusal("invalid", describe_invalid(error))
    except Refusal as error:
        refusal = error
    else:
        return retarget(render(request, "tournaments/desk/answer.html", {"said": said}), "#answer")
    return render(request, "tournaments/desk/answer.html", {"refusal": refusal}, status=refusal.status)


@at_desk
def import_entries(request: HttpRequest, desk: Desk) -> HttpResponse:
    require_organiser(desk.user)
    return import_page(
        request, lambda players: entries.admit(desk.t.id, players, by=desk.user, over_limit=False)
    )


def _next_step(desk: Desk) -> dict[str, Any]:
    t, step = desk.t, overview.find_step(desk.t)
    finish = timing.expect_finish(t, timezone.now()) if step != "add-players" else None
    missing = overview.list_matches(desk, t.unfinished) if step == "results" else []
    playing = [row.match for row in missing if row.match and not row.is_held]
    own = (
        row.open_game
        for row in missing
        if desk.user.player in row.players and not row.paper and not row.is_held
    )
    return {
        "step": step,
        "last": len(t.rounds),
        "coming": len(t.rounds) + 1,
        "total": draw.count_rounds(t),
        "hindrance": describe_missing(t, playing) if playing else "",
        "own_game": next(own, None),
        "unconfirmed": [row for row in missing if row.is_unconfirmed],
        "disputed": [row for row in missing if row.is_disputed],
        "absentees": overview.list_absentees(t),
        "can_pair": agenda.find_hindrance(t) is None,
        "starts_at": agenda.next_round_at(t),
        "time_at": agenda.round_ends_at(t),
        "time_called": t.rounds and t.rounds[-1].time_called,
        "finish": finish,
        "overruns": finish and t.plan.ends_at and finish > t.plan.ends_at,
        "can_drop": t.plan.format == "swiss" and t.plan.rounds > max(len(t.rounds), 1),
        "suits_round_robin": not t.rounds and timing.suits_round_robin(t.plan, desk.tournament.players),
    }
