"""A player's own entry: entering, checking in, sitting out a round, and leaving."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.signin.access import signed_in
from piquet_site.core.errors import Refusal
from tournaments.models import Tournament
from tournaments.presenters.participation import Participation
from tournaments.services import entries
from tournaments.services.queries import find_tournament


class ByeForm(forms.Form):
    round = forms.IntegerField()
    wanted = forms.BooleanField(required=False)


@login_required
def entry_page(request: HttpRequest, slug: str) -> HttpResponse:
    tournament, t = find_tournament(slug)
    part = Participation(t, signed_in(request).player_id)
    if part.team or part.t.plan.stage.pairs_free_players:
        return redirect("tournament-you", slug)
    if not part.is_entered:
        return redirect(tournament)
    return render(request, "tournaments/entry.html", {"tournament": tournament, "part": part})


@require_POST
def enter(request: HttpRequest, slug: str) -> HttpResponse:
    """Enter the user. If that starts the tournament, go straight to their table."""
    user, tournament = signed_in(request), get_object_or_404(Tournament, slug=slug)
    entries.enter(tournament.id, by=user)
    match = Participation(find_tournament(slug)[1], user.player_id).match
    if match and match.open_game and not match.paper:
        return redirect("game", match.open_game.id)
    return redirect(tournament)


@require_POST
def check_in(request: HttpRequest, slug: str) -> HttpResponse:
    user, tournament = signed_in(request), get_object_or_404(Tournament, slug=slug)
    entries.check_in(tournament.id, user.player_id, by=user)
    return redirect(tournament)


@require_POST
def withdraw(request: HttpRequest, slug: str) -> HttpResponse:
    user, tournament = signed_in(request), get_object_or_404(Tournament, slug=slug)
    entries.withdraw(tournament.id, user.player_id, by=user, forfeit=False)
    messages.success(request, _("You have withdrawn."))
    return redirect(tournament)


@require_POST
def ask_for_bye(request: HttpRequest, slug: str) -> HttpResponse:
    user, tournament = signed_in(request), get_object_or_404(Tournament, slug=slug)
    form = ByeForm(request.POST)
    if not form.is_valid():
        raise Refusal("no-such-round", _("Choose a round."))
    number, wanted = form.cleaned_data["round"], form.cleaned_data["wanted"]
    entries.request_bye(tournament.id, user.player_id, number, "absent" if wanted else None, by=user)
    return redirect("tournament-entry", slug)
