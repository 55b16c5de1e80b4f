"""A ladder's buttons for players, and its dialogs at the desk. Its public page is a tournament's."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.signin.access import signed_in
from games.eventlog import store
from tournaments.desk.access import Desk, at_desk
from tournaments.domain import ladder
from tournaments.domain.evolve import TOURNAMENT
from tournaments.leagues.domain.evolve import LEAGUE
from tournaments.leagues.domain.plan import name_ladder
from tournaments.leagues.services.queries import is_arranged_ladder
from tournaments.presenters.ladder import link_challenge
from tournaments.services.queries import find_tournament

from .actions import PLAYERS_ACTIONS, Challenge
from .services import digest_order


def challenge_page(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    """Lead to the fixture by which a challenge is arranged. An imported ladder has only the games."""
    t = find_tournament(slug)[1]
    if number not in t.rungs.challengers:
        raise Http404
    if not is_arranged_ladder(t):
        match = ladder.find_challenge(t, number)
        return redirect("game", match.games[-1].id) if match and match.games else redirect("tournament", slug)
    fixture = next(each for each in store.load(LEAGUE, t.id).fixtures.values() if each.round == number)
    return redirect("fixture", name_ladder(t.id), fixture.id)


@require_POST
@login_required
def act(request: HttpRequest, slug: str, name: str) -> HttpResponse:
    """Take a player's button. A new challenge leads on to its arranging."""
    desk = Desk(*find_tournament(slug), signed_in(request))
    if said := PLAYERS_ACTIONS[name](data=request.POST).post_for(request, desk):
        messages.success(request, said)
    t = store.load(TOURNAMENT, desk.t.id)
    match = ladder.find_open_challenge(t, desk.user.player_id) if PLAYERS_ACTIONS[name] is Challenge else None
    return redirect(link_challenge(t, match) if match else desk.tournament)


@at_desk
def player_dialog(request: HttpRequest, desk: Desk, player_id: str) -> HttpResponse:
    """Offer what the desk can do for one player: a challenge, going away, or another rung."""
    t = desk.t
    if player_id not in t.rungs.order:
        raise Http404
    if "HX-Request" not in request.headers:
        return redirect("desk", t.slug)
    context = {
        "desk": desk,
        "t": t,
        "tournament": desk.tournament,
        "player": desk.players[player_id],
        "rung": t.rungs.rung_of(player_id),
        "is_away": player_id in t.rungs.away,
        "is_busy": ladder.find_open_challenge(t, player_id) is not None,
        "opponents": [
            (t.rungs.rung_of(each), desk.players[each]) for each in ladder.list_opponents(t, player_id)
        ],
        "seen": digest_order(t),
    }
    return render(request, "ladders/desk/player.html", context)
