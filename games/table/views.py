from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.players.services import players_by_id
from accounts.signin.access import visitor
from games import words
from games.play import contexts
from games.play.seats import load_for, view_for
from games.play.stream import GAME

from .picture import picture_context


def game_page(request: HttpRequest, game_id: str) -> HttpResponse:
    game = load_for(game_id, visitor(request))
    table = view_for(game, visitor(request))
    found = players_by_id(table.players)
    players = [found[player_id] for player_id in table.players]
    home, key = contexts.find(game.setup.context)
    context = {
        "table": table,
        "game_id": game_id,
        "topic": GAME.stream(game_id),
        "players": players,
        "origin": home.origin(key, game_id),
        "result": table.outcome and words.describe_outcome(table.outcome, (players[0].name, players[1].name)),
    }
    if game.setup.paper:
        return render(request, "games/paper/game.html", context)
    return render(request, "games/table/game.html", context | picture_context(table.play, players))
