from http import HTTPStatus

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils import translation
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_POST
from django.views.i18n import JavaScriptCatalog

from accounts.signin.access import signed_in, visitor
from games.models import Game
from games.services import play
from games.services.seats import load_for, view_for
from piquet_site.core.pages import page_of

from .page import game_context, table_context

MOST_RUNNING = 30


@cache_control(private=True, max_age=60)
def catalogue(request: HttpRequest) -> HttpResponseBase:
    """Give the scripts' words. The address names the language, so a cached copy always suits the page that asks."""
    asked = request.GET.get("language")
    with translation.override(asked if asked in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE):
        return JavaScriptCatalog.as_view(packages=["games"])(request)


def game_list(request: HttpRequest) -> HttpResponse:
    games = Game.objects.with_players()
    running = games.filter(status=Game.Status.PLAYING, paper=False)[:MOST_RUNNING]
    finished = games.with_a_score()
    page = page_of(request, finished.order_by("-played_at", "id"))
    return render(request, "games/table/list.html", {"running": running, "page": page})


@never_cache
def game_page(request: HttpRequest, game_id: str) -> HttpResponse:
    game = load_for(game_id, visitor(request))
    table = view_for(game, visitor(request))
    context = game_context(table, game.setup)
    if game.setup.paper:
        return render(request, "games/paper/game.html", context)
    context |= table_context(game, table, context["players"], get_token(request))
    return render(request, "games/table/game.html", context)


@require_POST
def sit_down(request: HttpRequest, game_id: str) -> HttpResponse:
    """The table's socket brings what comes of it."""
    play.say_ready(game_id, signed_in(request).player_id, request.POST.get("entropy", ""), on_page=True)
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


@require_POST
def resign(request: HttpRequest, game_id: str) -> HttpResponse:
    play.resign(game_id, signed_in(request).player_id)
    return redirect("game", game_id)
