"""Disputes and rulings are outside the admin, since a director need not be an organiser."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.signin.access import signed_in, visitor
from games import words
from games.eventlog import store
from games.paper.access import own_player_id, player_at, table_url
from games.play import contexts
from games.play.names import names_of
from games.play.services import own_seat
from games.play.stream import GAME
from piquet_base.errors import Conflict, translate

from . import access, cases, services
from .forms import FlagForm, RulingForm, list_directors, list_kinds, list_moves
from .preview import preview_ruling
from .queries import read_docket


def docket(request: HttpRequest, game_id: str) -> HttpResponse:
    game, user = store.load(GAME, game_id), visitor(request)
    player_id = player_at(request, game)
    seat = game.seat_of(player_id)
    if seat is None:
        if user is None:
            return redirect_to_login(request.path)
        access.require_reader(game, user)
    runs_event = access.runs_event(game, user)
    context = {
        "game_id": game_id,
        "topic": GAME.stream(game_id),
        "names": names_of(game),
        "origin": contexts.origin_of(game.setup.context, game_id),
        "table_url": table_url(game, player_id),
        "docket": read_docket(game),
        "moves": list_moves(game, "spectator") if game.docket.cases else [],
        "seat": seat,
        "clock_runs": seat is not None and game.deadline is not None,
        "result": game.outcome and words.describe_outcome(game.outcome, names_of(game)),
        "is_over": bool(game.outcome),
        "may_flag": cases.may_flag(game, player_id, timezone.now()),
        "is_director": access.is_director(game, user),
        "hears": access.list_hearings(game, user),
        "runs_event": runs_event,
        "members": list_directors(game) if runs_event else [],
        "longest_text": services.LONGEST_TEXT,
    }
    return render(request, "games/disputes/docket.html", context)


def flag(request: HttpRequest, game_id: str) -> HttpResponse:
    game = store.load(GAME, game_id)
    player_id = own_player_id(request, game)
    seat = own_seat(game, player_id)
    if objection := cases.object_to_flag(game, seat, timezone.now()):
        raise Conflict(objection.rule, translate(objection))
    form = FlagForm(game, seat, request.POST or None, initial={"about": request.GET.get("about")})
    if form.is_valid():
        game = services.raise_dispute(game_id, player_id, **form.arguments())
        messages.success(request, _("The organisers and your opponent have been told."))
        # Play may resume at any moment, so a player belongs at the table.
        return redirect("disputes", game_id) if game.outcome else redirect(table_url(game, player_id))
    context = {"form": form, "table_url": table_url(game, player_id), "clock_runs": game.deadline is not None}
    return render(request, "games/disputes/flag.html", context)


@require_POST
def note(request: HttpRequest, game_id: str, number: int) -> HttpResponse:
    player_id = own_player_id(request, store.load(GAME, game_id))
    services.add_note(game_id, player_id, number, request.POST.get("text", ""))
    return redirect("disputes", game_id)


@require_POST
def withdraw(request: HttpRequest, game_id: str, number: int) -> HttpResponse:
    player_id = own_player_id(request, store.load(GAME, game_id))
    return redirect(table_url(services.withdraw_dispute(game_id, player_id, number), player_id))


@require_POST
def name_director(request: HttpRequest, game_id: str, number: int) -> HttpResponse:
    services.name_director(game_id, signed_in(request), number, request.POST.get("director", ""))
    return redirect("disputes", game_id)


@require_POST
def look(request: HttpRequest, game_id: str, number: int) -> HttpResponse:
    game = services.inspect_cards(game_id, signed_in(request), number)
    case = game.docket.cases[number - 1]
    return redirect("replay", game_id, case.sequence or case.looks[-1].sequence)


@login_required
def rule(request: HttpRequest, game_id: str) -> HttpResponse:
    """Choose a kind of ruling, fill it in, see what it would change, and make it."""
    game, user = store.load(GAME, game_id), signed_in(request)
    hearings = access.list_hearings(game, user)
    dispute = next((n for n in hearings if str(n) == request.GET.get("dispute")), next(iter(hearings), None))
    access.require_hearing(game, user, dispute)
    kinds, kind = list_kinds(game), request.GET.get("kind", "")
    context: dict[str, Any] = {
        "game_id": game_id,
        "names": names_of(game),
        "dispute": dispute,
        "kinds": kinds,
        "docket": read_docket(game),
    }
    if kind in kinds:
        form = RulingForm(game, kind, dispute, request.POST.copy() or None, initial=request.GET.dict())
        context |= {"form": form, "label": kinds[kind][0]}
        step = request.POST.get("step")
        try:
            if step == "rule" and form.is_valid():
                services.give_ruling(game_id, user, form.proposal())
                messages.success(request, _("The ruling is made, and the players have been told."))
                return redirect("disputes", game_id)
            if step == "preview" and form.is_valid():
                context["preview"] = preview_ruling(game_id, user, form.proposal())
        except Conflict as conflict:  # Shown beside the form, so that the reason need not be typed again.
            form.add_error(None, conflict.message)
            form.data["rulings_seen"] = len(game.docket.rulings)  # type: ignore[index]
    elif kind:
        messages.error(request, _("The game has moved on, and no longer allows that ruling."))
    return render(request, "games/disputes/rule.html", context)
