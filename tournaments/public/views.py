from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.players.services import players_by_id
from tournaments.conduct.queries import find_tournament
from tournaments.conduct.table import find_standings
from tournaments.conduct.words import show_points


def tournament_page(request: HttpRequest, slug: str) -> HttpResponse:
    tournament, t = find_tournament(slug)
    players = players_by_id(t.entries)
    rows = [(row.rank, players[row.player], show_points(row.points)) for row in find_standings(t)]
    return render(request, "tournaments/tournament.html", {"tournament": tournament, "rows": rows})
