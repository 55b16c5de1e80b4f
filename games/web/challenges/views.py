from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from accounts.signin.access import signed_in
from games.services import challenges

from .forms import ChallengeForm


@login_required
def play(request: HttpRequest) -> HttpResponse:
    """`?opponent=ID` or `?computer=NAME` chooses the opponent beforehand."""
    player = signed_in(request).player
    chosen = {name: request.GET[name] for name in ("opponent", "computer") if name in request.GET}
    form = ChallengeForm(request.POST or None, challenger=player, initial=chosen)
    if form.is_valid():
        opponent = form.find_opponent()
        return redirect(
            challenges.challenge(player, opponent, form.terms(), rated=form.cleaned_data["rated"])
        )
    return render(request, "games/challenges/play.html", {"form": form})


@login_required
def challenge_page(request: HttpRequest, challenge_id: str) -> HttpResponse:
    offer = challenges.find_challenge(challenge_id, signed_in(request).player_id)
    if not offer.game_id:
        return render(request, "games/challenges/challenge.html", {"challenge": offer})
    if "HX-Request" in request.headers:
        return HttpResponseClientRedirect(offer.get_absolute_url())
    return redirect(offer)


@require_POST
def accept(request: HttpRequest, challenge_id: str) -> HttpResponse:
    return redirect(challenges.accept(challenge_id, signed_in(request).player_id))


@require_POST
def decline(request: HttpRequest, challenge_id: str) -> HttpResponse:
    challenges.decline(challenge_id, signed_in(request).player_id)
    return redirect("home")


@require_POST
def withdraw(request: HttpRequest, challenge_id: str) -> HttpResponse:
    challenges.withdraw(challenge_id, signed_in(request).player_id)
    return redirect("play")


@require_POST
def rematch(request: HttpRequest, game_id: str) -> HttpResponse:
    return redirect(challenges.rematch(game_id, signed_in(request).player))


@require_POST
def leave_table(request: HttpRequest, game_id: str) -> HttpResponse:
    challenges.leave_table(game_id, signed_in(request).player_id)
    return redirect("home")
