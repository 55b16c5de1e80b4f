"""The lines of a table's chat, and a director's request to read them. The table writes through the API."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.signin.access import signed_in
from accounts.talk.silences import find_silenced
from games.domain.play import GAME
from games.eventlog import store
from games.services import chat
from games.services.play import own_seat


@never_cache
@require_safe
def lines(request: HttpRequest, game_id: str) -> HttpResponse:
    game, user = store.load(GAME, game_id), signed_in(request)
    opponent = game.setup.players[1 - own_seat(game, user.player_id)]
    if "HX-Request" not in request.headers:
        return redirect("game", game_id)
    context = {
        "game_id": game_id,
        "lines": chat.read(game, user),
        "level": find_silenced(user.player_id).get(opponent, ""),
        "is_closed": not chat.is_open(game),
        "is_fetched": True,
    }
    return render(request, "games/chat/lines.html", context)


@require_POST
def open_to_director(request: HttpRequest, game_id: str, number: int) -> HttpResponse:
    chat.open_to_director(game_id, signed_in(request), number)
    return redirect(f"{reverse('disputes', args=[game_id])}#chat-record")
