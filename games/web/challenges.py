"""The pages on which a casual game is offered and accepted."""

from typing import Any, cast

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.forms.utils import flatatt
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from accounts.club.middleware import club_of
from accounts.models import Player
from accounts.signin.access import signed_in
from accounts.talk.models import TEXT_LENGTH
from accounts.talk.silences import find_silenced
from games import labels
from games.bots import BOTS
from games.models import Challenge
from games.services import challenges, lobby
from games.services.usual_terms import usual_terms
from games.web.table.forms import TermsForm, label_choice
from piquet_site.core.errors import Conflict
from piquet_site.core.once import acts_once
from piquet_site.core.pages import refusals_on


def list_computers() -> list[tuple[str, str]]:
    return [(bot, label_choice(labels.name_computer(bot), labels.describe_computer(bot))) for bot in BOTS]


class LongSelect(forms.Select):
    """Django draws each option by a template, which takes a quarter of a second for a thousand members."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        def draw(choices: Any) -> SafeString:
            return format_html_join("\n", "{}", ([draw_one(*choice)] for choice in choices))

        def draw_one(key: Any, label: Any) -> SafeString:
            if isinstance(label, list):
                return format_html('<optgroup label="{}">{}</optgroup>', key, draw(label))
            selected = " selected" if key == (value or "") else ""
            return format_html('<option value="{}"{}>{}</option>', key, selected, label)

        attributes = flatatt(self.build_attrs(self.attrs, attrs))
        return format_html('<select name="{}"{}>{}</select>', name, attributes, draw(self.choices))


class ChallengeForm(TermsForm):
    opponent = forms.ChoiceField(label=_("Opponent"), required=False, widget=LongSelect)
    computer = forms.ChoiceField(
        label=_("Strength"),
        choices=list_computers,
        initial=challenges.USUAL_COMPUTER,
        widget=forms.RadioSelect,
        required=False,
    )
    rated = forms.BooleanField(label=_("Rated"), required=False, initial=True)
    note = forms.CharField(label=_("A note, if you like"), max_length=TEXT_LENGTH, required=False)

    def __init__(self, *args: Any, challenger: Player, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.challenger = challenger
        cast("forms.ChoiceField", self.fields["opponent"]).choices = [
            ("", _("The computer")),
            (Challenge.Audience.LOBBY, _("Anybody: an open challenge")),
            (Challenge.Audience.LINK, _("A friend, by a link")),
            (_("Members"), list(challenges.list_other_members(challenger.id).values_list("id", "name"))),
        ]

    def send(self) -> Challenge:
        chosen, options = (
            self.cleaned_data["opponent"],
            {name: self.cleaned_data[name] for name in ("rated", "note")},
        )
        if chosen in Challenge.Audience.values:
            return challenges.offer_game(self.challenger, chosen, self.terms(), **options)
        bot = self.cleaned_data["computer"] or challenges.USUAL_COMPUTER
        opponent = Player.objects.get(id=chosen) if chosen else challenges.find_computer(bot)
        return challenges.challenge(self.challenger, opponent, self.terms(), **options)


def address_for(offer: Challenge, player_id: str) -> str:
    """Give a challenge's address. With `#sit`, the table seats a player who has only just asked for the game."""
    is_waiting = player_id == offer.opponent_id or (
        player_id == offer.challenger_id and lobby.is_fresh(offer)
    )
    return offer.get_absolute_url() + ("#sit" if offer.game_id and is_waiting else "")


@login_required
@acts_once
def play(request: HttpRequest) -> HttpResponse:
    """Show the lobby. With `?opponent=` or `?computer=NAME`, or a form to correct, show the form alone."""
    player, terms = signed_in(request).player, usual_terms(club_of(request))
    chosen = {name: request.GET[name] for name in ("opponent", "computer") if name in request.GET}
    form = ChallengeForm(request.POST or None, challenger=player, initial=chosen, terms=terms)
    if form.is_valid():
        with refusals_on(form):
            return redirect(form.send())
    if chosen or form.is_bound:
        return render(request, "games/challenges/new.html", {"form": form})
    context = {
        "form": form,
        "terms": terms,
        "presets": lobby.PRESETS,
        "computers": {bot: labels.name_computer(bot) for bot in BOTS},
        "lobby": lobby.read_lobby(),
        "reader": {player.id: "self", **find_silenced(player.id)},
    }
    return render(request, "games/challenges/play.html", context)


@login_required
def challenge_page(request: HttpRequest, challenge_id: str) -> HttpResponse:
    player_id = signed_in(request).player_id
    offer = challenges.find_challenge(challenge_id, player_id)
    if not (offer.game_id and player_id in (offer.challenger_id, offer.opponent_id)):
        context = {"challenge": offer, "link": request.build_absolute_uri(request.path)}
        return render(request, "games/challenges/challenge.html", context)
    return _leave_for(request, address_for(offer, player_id))


def _leave_for(request: HttpRequest, url: str) -> HttpResponse:
    """Redirect the whole page, also when its script asked: `challenge.js` then keeps it out of the history."""
    return HttpResponseClientRedirect(url) if "HX-Request" in request.headers else redirect(url)


@require_POST
def accept(request: HttpRequest, challenge_id: str) -> HttpResponse:
    player_id = signed_in(request).player_id
    try:
        return _leave_for(request, address_for(challenges.accept(challenge_id, player_id), player_id))
    except Conflict as refusal:
        messages.warning(request, refusal.message)
        return _leave_for(request, reverse("play"))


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
    player = signed_in(request).player
    return redirect(address_for(challenges.rematch(game_id, player), player.id))


@require_POST
def leave_table(request: HttpRequest, game_id: str) -> HttpResponse:
    challenges.leave_table(game_id, signed_in(request).player_id)
    return redirect("home")
