"""The pages on which a tournament is made, copied and changed."""

from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import formats, timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.signin.access import signed_in
from piquet_base.errors import Refusal
from piquet_base.pages import admin_page
from piquet_base.transactions import writing
from tournaments.conduct import draw, organising
from tournaments.conduct.queries import find_tournament
from tournaments.conduct.state import TournamentState
from tournaments.public.words import describe_format

from . import services, timing
from .access import Desk, at_desk, on_club_time
from .forms import Setup
from .wall_clock import WEEK

_MINUTE = timedelta(minutes=1)


@on_club_time
def new_tournament(request: HttpRequest) -> HttpResponse:
    """With `?copy=slug`, the form starts as that tournament, moved on by whole weeks."""
    user, data = signed_in(request), request.POST if request.method == "POST" else None
    source = None
    if slug := request.GET.get("copy", "").replace("\0", ""):
        row, source = find_tournament(slug)
        weeks = max(-((row.date - timezone.now() + timedelta(hours=12)) // WEEK), 1)
        setup = Setup(
            data,
            plan=organising.plan_afresh(source.plan),
            weeks_later=weeks,
            title=str(row),
            **_people(source),
        )
    else:
        title = _("Club night, %s") % formats.date_format(timezone.localdate(), "j F")
        setup = Setup(data, without=["same_players"], title=title)
    if not setup.is_valid():
        return _page(request, _("New tournament"), setup)
    chosen = setup.event.cleaned_data
    with writing():
        t = organising.create_tournament(chosen["title"], setup.plan, by=user)
        organising.name_directors(t.id, [player.id for player in chosen["directors"]], by=user)
        if source and chosen["same_players"]:
            services.copy_entries(source, t, by=user)
        if chosen["computers"]:
            services.add_computers(find_tournament(t.slug)[1], chosen["computers"], by=user)
    return redirect("desk", t.slug)


@at_desk
def edit_settings(request: HttpRequest, desk: Desk) -> HttpResponse:
    t, user = desk.t, desk.user
    setup = Setup(
        request.POST if request.method == "POST" else None,
        plan=t.plan,
        begun=bool(t.rounds),
        without=["same_players", "computers", *([] if user.is_organiser else ["directors"])],
        title=str(desk.tournament),
        **_people(t),
    )
    if setup.is_valid():
        chosen = setup.event.cleaned_data
        try:
            with writing():
                organising.change_plan(t.id, setup.plan, by=user, title=chosen["title"])
                if user.is_organiser:
                    organising.name_directors(t.id, [player.id for player in chosen["directors"]], by=user)
        except Refusal as refusal:
            setup.event.add_error(None, refusal.message)
        else:
            messages.success(request, _("The settings are saved."))
            return redirect("desk", t.slug)
    return _page(request, _("Settings"), setup, tournament=desk.tournament)


@require_POST
@on_club_time
def proposal(request: HttpRequest) -> HttpResponse:
    """What the form would make as it now stands. Nothing is saved."""
    setup = Setup(request.POST)
    return render(request, "tournaments/desk/proposal.html", _propose(setup) if setup.is_valid() else {})


def _people(t: TournamentState) -> dict[str, Any]:
    return {"directors": list(t.directors), "players": len(t.field) if len(t.field) > 1 else None}


def _page(request: HttpRequest, title: str, setup: Setup, **context: Any) -> HttpResponse:
    context |= {"setup": setup, "form": setup.event, "times": setup.schedule}
    return admin_page(request, "tournaments/desk/setup.html", title, **context)


def _propose(setup: Setup) -> dict[str, Any]:
    plan, players, rounds = setup.plan, setup.players, setup.rounds
    takes = timing.estimate_event(plan, rounds) if rounds and plan.pace != "times" else None
    return {
        "format": describe_format(plan),
        "rounds": None if plan.format == "swiss" else rounds,
        "match_minutes": timing.estimate_match(plan) // _MINUTE,
        "call_minutes": plan.round_length and plan.round_length // 60,
        "finish": takes and (plan.starts_at or timezone.now()) + takes,
        "starts_now": plan.starts_at is None,
        "overruns": takes and setup.available and takes > setup.available,
        "players": players,
        "all_play_all": players
        and timing.suits_round_robin(plan, players)
        and draw.count_all_play_all(players),
    }
