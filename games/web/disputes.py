"""The pages of a dispute. They are outside the admin, since a director need not be an organiser."""

from typing import Any

import msgspec
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.signin.access import signed_in, visitor
from games import labels
from games.actions import disputes as actions
from games.domain import hearings
from games.domain.play import GAME
from games.eventlog import store
from games.presenters.disputes import read_disputes
from games.presenters.rulings import list_moves, list_subjects
from games.services import contexts, dispute_access
from games.services.challenges import list_other_members
from games.services.names import names_of
from games.services.play import own_seat
from games.web.scoring.links import link_to_scoring
from piquet_site.core.errors import Conflict, translate

from .access import find_player_id, require_player_id, table_url
from .posting import FormState, press, submit


def dispute_page(request: HttpRequest, game_id: str) -> HttpResponse:
    game, user = store.load(GAME, game_id), visitor(request)
    player_id = find_player_id(request, game)
    seat = game.seat_of(player_id)
    if seat is None:
        if user is None:
            return redirect_to_login(request.path)
        dispute_access.require_reader(game, user)
    names, runs_event = names_of(game), dispute_access.runs_event(game, user)
    context = {
        "game_id": game_id,
        "topic": GAME.stream(game_id),
        "names": names,
        "origin": contexts.origin_of(game.setup.context, game_id),
        "table_url": table_url(game, player_id),
        **msgspec.structs.asdict(read_disputes(game)),
        "moves": list_moves(game, "spectator") if game.disputes.cases else [],
        "seat": seat,
        "clock_runs": seat is not None and game.deadline is not None,
        "result": game.outcome and labels.describe_outcome(game.outcome, names),
        "is_over": bool(game.outcome),
        "may_flag": hearings.may_raise_dispute(game, player_id, timezone.now()),
        "is_director": dispute_access.is_director(game, user),
        "may_rule_on": dispute_access.list_disputes_to_rule(game, user),
        "runs_event": runs_event,
        "reports": [(name, said) for name, said in zip(names, game.sheet.reports, strict=True) if said],
        "scoring": link_to_scoring(game.cards.rules) if game.setup.paper else None,
        "members": list_other_members(*game.setup.players) if runs_event else [],
    }
    return render(request, "games/disputes/disputes.html", context)


def flag(request: HttpRequest, game_id: str) -> HttpResponse:
    game = store.load(GAME, game_id)
    player_id = require_player_id(request, game)
    seat = own_seat(game, player_id)
    if request.method == "POST":
        done = _("The organisers and your opponent have been told.")
        form = submit(request, actions.RaiseDispute, _read_flag(request), game_id, player_id, done=done)
        if not form.refusal:
            # Play may resume at any moment, so a player belongs at the table.
            return redirect("disputes", game_id) if game.outcome else redirect(table_url(game, player_id))
    elif objection := hearings.find_dispute_blocker(game, seat, timezone.now()):
        raise Conflict(objection.rule, translate(objection))
    else:
        form = FormState({"about": request.GET.get("about"), "pause": True})
    context = {
        "form": form,
        "subjects": list_subjects(game, seat),
        "may_pause": hearings.may_pause(game, seat),
        "table_url": table_url(game, player_id),
        "clock_runs": game.deadline is not None,
    }
    return render(request, "games/disputes/flag.html", context)


def _read_flag(request: HttpRequest) -> dict[str, Any]:
    kind, _dash, number = request.POST.get("about", "").partition("-")
    about = {"sequence" if kind == "event" else "deal": number} if number else {}
    return {"reason": request.POST.get("reason", ""), "pause": "pause" in request.POST, **about}


@require_POST
def note(request: HttpRequest, game_id: str, number: int) -> HttpResponse:
    """Add a note. A refused one gets a page of its own, since its dispute may have closed and have no form."""
    player_id = require_player_id(request, store.load(GAME, game_id))
    form = submit(request, actions.AddNote, request.POST.dict(), game_id, player_id, number)
    if form.refusal:
        context = {"game_id": game_id, "form": form}
        return render(request, "games/disputes/note.html", context, status=form.refusal.status)
    return redirect("disputes", game_id)


@require_POST
def withdraw(request: HttpRequest, game_id: str, number: int) -> HttpResponse:
    game = store.load(GAME, game_id)
    player_id = require_player_id(request, game)
    press(request, actions.WithdrawDispute, {}, game_id, player_id, number)
    return redirect(table_url(game, player_id))


@require_POST
def name_director(request: HttpRequest, game_id: str, number: int) -> HttpResponse:
    press(request, actions.NameDirector, request.POST.dict(), game_id, signed_in(request), number)
    return redirect("disputes", game_id)


@require_POST
def look(request: HttpRequest, game_id: str, number: int) -> HttpResponse:
    press(request, actions.InspectCards, {}, game_id, signed_in(request), number)
    case = store.load(GAME, game_id).disputes.cases[number - 1]
    sequence = case.sequence or case.looks[-1].sequence
    return redirect(reverse("replay", args=[game_id, sequence], query={"dispute": number}))
