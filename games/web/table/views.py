from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from rest_framework.exceptions import ValidationError

from accounts.signin.access import signed_in, visitor
from games.domain.state import GameState
from games.engine import HAND_SIZE
from games.models import Game
from games.presenters.moves import MoveSerializer
from games.services import play
from games.services.seats import load_for, view_for
from piquet_site.core.api.parsing import parse
from piquet_site.core.errors import Conflict, Refusal
from piquet_site.core.pages import page_of

from .controls import describe_choice
from .page import game_context, table_context

MOST_RUNNING = 30


def game_list(request: HttpRequest) -> HttpResponse:
    games = Game.objects.with_players()
    running = games.filter(status=Game.Status.PLAYING, paper=False)[:MOST_RUNNING]
    finished = games.with_a_score()
    page = page_of(request, finished.order_by("-played_at", "id"))
    return render(request, "games/table/list.html", {"running": running, "page": page})


@never_cache
def game_page(request: HttpRequest, game_id: str) -> HttpResponse:
    return _draw(request, load_for(game_id, visitor(request)))


@require_POST
def sit_down(request: HttpRequest, game_id: str) -> HttpResponse:
    entropy = request.POST.get("entropy", "")
    return _answer(request, play.say_ready(game_id, signed_in(request).player_id, entropy, on_page=True))


@require_POST
def move(request: HttpRequest, game_id: str) -> HttpResponse:
    """A move that is refused redraws the table with the reason, so that the picked cards stay picked."""
    user = signed_in(request)
    try:
        game = play.make_move(game_id, user.player_id, **parse(MoveSerializer, request.POST))
    except ValidationError:
        status, notice = 400, _("That move is not complete. Choose again.")
    except Conflict as conflict:
        # Another tab, the clock or a director got there first.
        status, notice = conflict.status, _("The game moved on before that arrived.")
    except Refusal as refusal:
        status, notice = refusal.status, refusal.message
    else:
        return _answer(request, game)
    return _draw(request, load_for(game_id, user), status=status, notice=notice)


@require_POST
def weigh(request: HttpRequest, game_id: str) -> HttpResponse:
    """What the picked cards come to. A POST, so that no log of addresses holds them."""
    user = signed_in(request)
    view = view_for(load_for(game_id, user), user).play
    picked = tuple(request.POST.getlist("cards")[:HAND_SIZE])
    return HttpResponse(describe_choice(view, picked), content_type="text/plain; charset=utf-8")


@require_POST
def resign(request: HttpRequest, game_id: str) -> HttpResponse:
    play.resign(game_id, signed_in(request).player_id)
    return redirect("game", game_id)


def _answer(request: HttpRequest, game: GameState) -> HttpResponse:
    return _draw(request, game) if "HX-Request" in request.headers else redirect("game", game.id)


def _draw(request: HttpRequest, game: GameState, *, status: int = 200, **extra: Any) -> HttpResponse:
    table = view_for(game, visitor(request))
    context = game_context(table, game.setup) | extra
    if game.setup.paper:
        return render(request, "games/paper/game.html", context, status=status)
    return render(
        request, "games/table/game.html", context | table_context(table, context["players"]), status=status
    )
