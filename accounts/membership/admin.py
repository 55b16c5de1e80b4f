"""The organiser's page for one player, and what its buttons do."""

from collections.abc import Callable
from typing import Any

import segno
from allauth.mfa.utils import is_mfa_enabled
from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST
from django_stubs_ext import StrOrPromise

from accounts.codes.services import codes_of, replace_code
from accounts.links.services import LIFETIME, invite, issue_link
from accounts.personal.erasure import decline, erase_player
from accounts.players.forms import PlayerForm
from accounts.players.models import Player
from accounts.signin.access import may_manage, next_path, signed_in
from accounts.signin.models import User, login_of
from piquet_site.core.errors import Refusal
from piquet_site.core.network import absolute_url
from piquet_site.core.once import acts_once, make_secret_once
from piquet_site.core.pages import admin_page

from . import services
from .models import Claim

ACTIONS: dict[str, tuple[Callable[[User, Player], None], StrOrPromise]] = {
    "approve": (services.approve, _("%(name)s is now a member.")),
    "decline": (decline, _("%(name)s was declined, and their details are erased.")),
    "suspend": (services.suspend, _("%(name)s is suspended.")),
    "reinstate": (services.reinstate, _("%(name)s is a member again.")),
    "separate": (services.separate, _("%(name)s is a record of its own again.")),
    "new-code": (lambda organiser, player: replace_code(player), _("%(name)s has a new code.")),
    "remove-second-factor": (services.remove_second_factor, _("%(name)s now signs in by password alone.")),
    "erase": (erase_player, _("%(name)s has been erased.")),
}


class RecordField(forms.ModelChoiceField[Player]):
    def label_from_instance(self, obj: Player) -> str:
        """Tell apart records that share a name, as those to be merged often do."""
        login = login_of(obj)
        return f"{obj} ({login or obj.email or obj.joined_at.date()})"


class MergeForm(forms.Form):
    main = RecordField(
        Player.objects.people().listed().select_related("user"), label=_("The record to keep"), empty_label=""
    )


def manage_player(request: HttpRequest, player_id: str) -> HttpResponse:
    player = get_object_or_404(Player.objects.people().select_related("user"), id=player_id)
    user, login, title = signed_in(request), login_of(player), player.name
    can_manage = may_manage(user, player)
    can_edit = can_manage or player.id == user.player_id
    form = PlayerForm(request.POST if request.method == "POST" and can_edit else None, instance=player)
    if form.is_valid():
        form.save_changes(user)
        messages.success(request, _("Saved."))
        return redirect(request.path)
    context: dict[str, Any] = {
        "player": player,
        "login": login,
        "can_manage": can_manage,
        "form": form if can_edit else None,
        "merge_form": MergeForm(),
        "code": codes_of([player]).get(player.id) if player.is_active else None,
        "has_second_factor": login and is_mfa_enabled(login),
    }
    return admin_page(request, "accounts/admin/player.html", title, **context)


@require_POST
@acts_once
def act_on_player(request: HttpRequest, player_id: str, action: str) -> HttpResponse:
    if action not in ACTIONS:
        raise Http404
    player = get_object_or_404(Player.objects.people(), id=player_id)
    act, done = ACTIONS[action]
    done = done % {"name": player}
    act(signed_in(request), player)
    messages.success(request, done)
    return redirect(next_path(request, reverse("admin:accounts_player_change", args=[player.id])))


@require_POST
@acts_once
def merge_player(request: HttpRequest, player_id: str) -> HttpResponse:
    alias, form = get_object_or_404(Player, id=player_id), MergeForm(request.POST)
    if not form.is_valid():
        raise Refusal("no-record", _("Choose the record to keep."))
    main = form.cleaned_data["main"]
    services.merge(signed_in(request), alias, main)
    if main.merged_into_id:  # It went the other way, and took the login along.
        alias, main = main, alias
    messages.success(request, _("%(alias)s is merged into %(main)s.") % {"alias": alias, "main": main})
    return redirect("admin:accounts_player_change", main.id)


@require_POST
@acts_once
def settle_claim(request: HttpRequest, claim_id: int) -> HttpResponse:
    settle = services.grant_claim if "grant" in request.POST else services.refuse_claim
    settle(signed_in(request), get_object_or_404(Claim, id=claim_id))
    return redirect("admin:index")


@require_POST
def make_link(request: HttpRequest, player_id: str | None = None) -> HttpResponse:
    """Issue a one-time link. A reload makes no second one, which would replace the link just handed over."""
    player = get_object_or_404(Player, id=player_id) if player_id else None
    user = signed_in(request)
    url = make_secret_once(
        request, lambda: absolute_url(issue_link(user, player) if player else invite(user))
    )
    if not url:
        messages.info(request, _("That link was made already. Make another only if you missed it."))
        if player:
            return redirect("admin:accounts_player_change", player.id)
        return redirect("admin:accounts_player_changelist")
    title = _("A link for %(name)s") % {"name": player} if player else _("An invitation")
    context = {
        "url": url,
        "qr": segno.make(url).svg_data_uri(scale=6, light="#fff"),
        "days": LIFETIME.days,
        "player": player,
        "login": player and login_of(player),
    }
    return admin_page(request, "accounts/admin/link.html", title, **context)
