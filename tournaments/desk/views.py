"""The desk: one live page, and the address to which its forms post."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import retarget
from rest_framework.exceptions import ValidationError

from accounts.models import Player
from accounts.signin.access import require_organiser
from piquet_site.core.api.errors import describe_invalid
from piquet_site.core.errors import Conflict, Refusal
from piquet_site.core.pages import admin_page
from tournaments.domain import draw, schedule, swaps
from tournaments.domain.evolve import TOURNAMENT
from tournaments.presenters.labels import describe_plan
from tournaments.presenters.standings import read_standings
from tournaments.services import ending, entries
from tournaments.services.labels import describe_missing

from . import admission, overview, timing
from .access import Desk, at_desk
from .actions import ACTIONS
from .consequences import describe_replay
from .imports.players_page import import_page
from .printouts import PRINTOUTS


@at_desk
def desk_page(request: HttpRequest, desk: Desk) -> HttpResponse:
    t = desk.t
    # A round's tab holds only until the event moves on, so that the desk is never left behind.
    progress = f"{len(t.rounds)}-{t.draft is not None:d}"
    asked = overview.asked_round(request) if request.GET.get("while", progress) == progress else None
    shown = overview.find_round(desk, asked)
    standings = read_standings(t, desk.players) if t.rounds else None
    return admin_page(
        request,
        "tournaments/desk/desk.html",
        desk.tournament,
        tournament=desk.tournament,
        t=t,
        desk=desk,
        progress=progress,
        current=overview.number_current_round(t),
        topic=TOURNAMENT.stream(t.id),
        plan=describe_plan(t.plan),
        round=shown,
        round_numbers=range(1, len(t.rounds) + bool(t.draft) + 1),
        faults=overview.list_warnings(t),
        can_swap=swaps.is_open_to_swaps(t) and shown and shown.number == len(t.rounds) + bool(t.draft),
        unseated=[desk.players[player] for player in swaps.list_unseated(t)],
        places=standings.places if standings else [],
        standings=standings,
        printouts=PRINTOUTS,
        entered=overview.list_entries(desk, "in"),
        waiting=overview.list_entries(desk, "waiting"),
        withdrawn=overview.list_entries(desk, "withdrawn"),
        takes_entries=entries.takes_entry_of(t, "", at_desk=True),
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
    context = {"refusal": refusal, "sent": request.POST}
    if refusal.code == "has-consequences" and request.headers.get("HX-Target") == "answer":
        # A button has no form to ask in.
        response = render(request, "tournaments/desk/dialogs/confirm.html", context, status=refusal.status)
        return retarget(response, "#dialog-body")
    return render(request, "tournaments/desk/answer.html", context, status=refusal.status)


@require_POST
@at_desk
def remove(request: HttpRequest, desk: Desk) -> HttpResponse:
    require_organiser(desk.user)
    if (
        request.POST.get("tournament") != desk.t.id
    ):  # An address is free again once its tournament is removed.
        raise Conflict("changed", _("Nothing was done, because another tournament now has this address."))
    ending.remove(desk.t.id, by=desk.user)
    messages.success(request, _("“%s” is removed.") % desk.tournament)
    return redirect("admin:tournaments_tournament_changelist")


@at_desk
def import_entries(request: HttpRequest, desk: Desk) -> HttpResponse:
    require_organiser(desk.user)
    return import_page(request, lambda players: admission.admit(desk, players))


def _next_step(desk: Desk) -> dict[str, Any]:
    t, step = desk.t, overview.find_step(desk.t)
    finish = timing.expect_finish(t, timezone.now()) if step != "add-players" else None
    missing = overview.list_matches(desk, t.unfinished) if step == "results" else []
    playing = [row.match for row in missing if row.match and not row.is_held]
    can_add = t.plan.format == "swiss" and not (t.bracket_seeds or t.ended_early)
    own = (
        row.open_game
        for row in missing
        if desk.user.player in row.players and not row.paper and not row.is_held
    )
    return {
        "step": step,
        "last": len(t.rounds),
        "in_play": t.current_round,
        "tie": (tie := schedule.find_open_tie(t) if step == "tie" else None),
        "level": [desk.players[player] for player in tie.players] if tie else [],
        "replay": list(describe_replay(desk, t)) if step == "ruling" else [],
        "coming": len(t.rounds) + 1,
        "total": draw.count_rounds(t),
        "blocker": describe_missing(t, playing) if playing else "",
        "own_game": next(own, None),
        "unconfirmed": [row for row in missing if row.is_unconfirmed],
        "disputed": overview.list_disputed(desk),
        "absentees": (absentees := overview.list_absentees(t)),
        "absent_names": [desk.players[player] for player in absentees],
        "can_pair": schedule.find_blocker(t) is None,
        "starts_at": schedule.next_round_at(t),
        "time_at": schedule.round_ends_at(t),
        "time_called": t.current_round and t.current_round.time_called,
        "finish": finish,
        "overruns": finish and t.plan.ends_at and finish > t.plan.ends_at,
        "can_drop": can_add and t.plan.rounds > max(len(t.rounds), 1),
        "can_add": can_add,
        "suits_round_robin": not t.rounds and timing.suits_round_robin(t.plan, desk.tournament.players),
    }
