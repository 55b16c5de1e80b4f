"""Disputes and rulings are outside the admin, since a director need not be an organiser."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.signin.access import signed_in, visitor
from games import labels
from games.domain import hearings
from games.domain.play import GAME
from games.eventlog import store
from games.presenters.disputes import read_docket
from games.services import contexts, dispute_access, disputes
from games.services.names import names_of
from games.services.paper_access import own_player_id, player_at, table_url
from games.services.play import own_seat
from games.web.scoring.links import link_to_scoring
from piquet_site.core.errors import Conflict, translate
from piquet_site.core.once import acts_once

from .forms import FlagForm, list_directors, list_moves


def dispute_page(request: HttpRequest, game_id: str) -> HttpResponse:
    game, user = store.load(GAME, game_id), visitor(request)
    player_id = player_at(request, game)
    seat = game.seat_of(player_id)
    if seat is None:
        if user is None:
            return redirect_to_login(request.path)
        dispute_access.require_reader(game, user)
    runs_event = dispute_access.runs_event(game, user)
    context = {
        "game_id": game_id,
        "topic": GAME.stream(game_id),
        "names": names_of(game),
        "origin": contexts.origin_of(game.setup.context, game_id),
        "table_url": table_url(game, player_id),
        "docket": read_docket(game),
        "moves": list_moves(game, "spectator") if game.disputes.cases else [],
        "seat": seat,
        "clock_runs": seat is not None and game.deadline is not None,
        "result": game.outcome and labels.describe_outcome(game.outcome, names_of(game)),
        "is_over": bool(game.outcome),
        "may_flag": hearings.may_flag(game, player_id, timezone.now()),
        "is_director": dispute_access.is_director(game, user),
        "hears": dispute_access.list_hearings(game, user),
        "runs_event": runs_event,
        "reports": [
            (name, said) for name, said in zip(names_of(game), game.sheet.reports, strict=True) if said
        ],
        "scoring": link_to_scoring(game.cards.rules) if game.setup.paper else None,
        "members": list_directors(game) if runs_event else [],
        "longest_text": disputes.LONGEST_TEXT,
    }
    return render(request, "games/disputes/docket.html", context)


@acts_once
def flag(request: HttpRequest, game_id: str) -> HttpResponse:
    game = store.load(GAME, game_id)
    player_id = own_player_id(request, game)
    seat = own_seat(game, player_id)
    if objection := hearings.object_to_flag(game, seat, timezone.now()):
        raise Conflict(objection.rule, translate(objection))
    form = FlagForm(game, seat, request.POST or None, initial={"about": request.GET.get("about")})
    if form.is_valid():
        game = disputes.raise_dispute(game_id, player_id, **form.arguments())
        messages.success(request, _("The organisers and your opponent have been told."))
        # Play may resume at any moment, so a player belongs at the table.
        return redirect("disputes", game_id) if game.outcome else redirect(table_url(game, player_id))
    context = {"form": form, "table_url": table_url(game, player_id), "clock_runs": game.deadline is not None}
    return render(request, "games/disputes/flag.html", context)


@require_POST
def note(request: HttpRequest, game_id: str, number: int) -> HttpResponse:
    player_id = own_player_id(request, store.load(GAME, game_id))
    disputes.add_note(game_id, player_id, number, request.POST.get("text", ""))
    return redirect("disputes", game_id)


@require_POST
@acts_once
def withdraw(request: HttpRequest, game_id: str, number: int) -> HttpResponse:
    player_id = own_player_id(request, store.load(GAME, game_id))
    return redirect(table_url(disputes.withdraw_dispute(game_id, player_id, number), player_id))


@require_POST
def name_director(request: HttpRequest, game_id: str, number: int) -> HttpResponse:
    director, replacing = request.POST.get("director", ""), request.POST.get("replacing")
    disputes.name_director(game_id, signed_in(request), number, director, replacing=replacing)
    return redirect("disputes", game_id)


@require_POST
def look(request: HttpRequest, game_id: str, number: int) -> HttpResponse:
    game = disputes.inspect_cards(game_id, signed_in(request), number)
    case = game.disputes.cases[number - 1]
    sequence = case.sequence or case.looks[-1].sequence
    return redirect(reverse("replay", args=[game_id, sequence], query={"dispute": number}))
