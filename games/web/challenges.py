"""The pages on which a casual game is offered and accepted."""

from typing import Any, cast

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from accounts.club.middleware import club_of
from accounts.models import Player
from accounts.signin.access import signed_in
from games import labels
from games.bots import BOTS
from games.services import challenges
from games.services.usual_terms import usual_terms
from games.web.table.forms import TermsForm, label_choice


def list_computers() -> list[tuple[str, str]]:
    return [(bot, label_choice(labels.name_computer(bot), labels.describe_computer(bot))) for bot in BOTS]


class ChallengeForm(TermsForm):
    opponent = forms.ModelChoiceField(
        Player.objects.none(),
        label=_("Opponent"),
        empty_label=_("The computer"),
        required=False,
        help_text=_("The computer, or any member who can sign in."),
    )
    computer = forms.ChoiceField(
        label=_("Strength"),
        choices=list_computers,
        initial=challenges.USUAL_COMPUTER,
        widget=forms.RadioSelect,
        required=False,
    )
    rated = forms.BooleanField(label=_("Rated"), required=False, initial=True)

    def __init__(self, *args: Any, challenger: Player, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        opponent = cast("forms.ModelChoiceField[Player]", self.fields["opponent"])
        opponent.queryset = challenges.list_other_members(challenger.id)

    def find_opponent(self) -> Player:
        member: Player | None = self.cleaned_data["opponent"]
        return member or challenges.find_computer(self.cleaned_data["computer"] or challenges.USUAL_COMPUTER)


@login_required
def play(request: HttpRequest) -> HttpResponse:
    """Offer a game. `?opponent=ID` or `?computer=NAME` chooses the opponent beforehand."""
    player = signed_in(request).player
    chosen = {name: request.GET[name] for name in ("opponent", "computer") if name in request.GET}
    form = ChallengeForm(
        request.POST or None, challenger=player, initial=chosen, terms=usual_terms(club_of(request))
    )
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
