"""The parts of the Play page that find a game without a form."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST, require_safe

from accounts.signin.access import signed_in
from games.actions.lobby import PlayPreset, SetPresence
from games.services import challenges, lobby
from piquet_site.core import sharing

from .challenges import address_for


@require_safe
@login_required
def lists(request: HttpRequest) -> HttpResponse:
    """Draw the lobby once for all who follow it."""
    if not sharing.is_wanted(request):
        return redirect("play")
    html = render_to_string("games/challenges/lobby.html", {"lobby": lobby.read_lobby()})
    return sharing.share(request, html, members_only=True)


@require_safe
@login_required
def own_games(request: HttpRequest) -> HttpResponse:
    """Draw the reader's games and challenges alone, since the rest of Play grows with the club."""
    if "HX-Request" not in request.headers:
        return redirect("play")
    return render(request, "games/challenges/own.html")


@require_POST
def play_preset(request: HttpRequest) -> HttpResponse:
    player = signed_in(request).player
    challenge_id = PlayPreset(data=request.POST).post_for(request, player)
    return redirect(address_for(challenges.find_challenge(challenge_id, player.id), player.id))


@require_POST
def set_presence(request: HttpRequest) -> HttpResponse:
    SetPresence(data=request.POST).post_for(request, signed_in(request).player)
    return redirect("play")
