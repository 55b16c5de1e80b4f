"""The organiser's pages for one player."""

from typing import Any

from allauth.mfa.utils import is_mfa_enabled
from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.timezone import localdate
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts.codes.services import codes_of
from accounts.players.editing import list_namesakes
from accounts.players.forms import NewPlayerForm, PlayerForm
from accounts.players.models import Player
from accounts.signin.access import may_manage, next_path, signed_in
from accounts.signin.models import Role, login_of
from piquet_site.core.pages import admin_page

from .actions import PLAYER_ACTIONS, SettleClaim


class RecordField(forms.ModelChoiceField[Player]):
    def label_from_instance(self, obj: Player) -> str:
        """Tell apart records that share a name, as those to be merged often do."""
        login = login_of(obj)
        added = _("added %s") % date_format(localdate(obj.joined_at), "ABBREVIATED_DATE_FORMAT")
        return f"{obj} ({login or obj.email or added})"


class MergeForm(forms.Form):
    def __init__(self, alias: Player) -> None:
        super().__init__()
        others = Player.objects.people().listed().exclude(id=alias.id).select_related("user")
        self.fields["main"] = RecordField(others, label=_("The record to keep"), empty_label="")


def add_player(request: HttpRequest) -> HttpResponse:
    form = NewPlayerForm(request.POST if request.method == "POST" else None)
    if made := form.submit(request, signed_in(request)):
        player = Player.objects.get(id=made)
        messages.success(request, _("%(name)s has been added.") % {"name": player})
        if list_namesakes(player):
            text = _("Another player has that name. If they are one person, merge them; if not, rename one.")
            messages.warning(request, text)
        return redirect(request.path if "another" in request.POST else "admin:accounts_player_changelist")
    return admin_page(request, "accounts/admin/add_player.html", _("Add a player"), form=form)


def manage_player(request: HttpRequest, player_id: str) -> HttpResponse:
    player = get_object_or_404(Player.objects.people().select_related("user"), id=player_id)
    user, login = signed_in(request), login_of(player)
    can_manage = may_manage(user, player)
    can_edit = can_manage or player.id == user.player_id
    form = PlayerForm(request.POST if request.method == "POST" and can_edit else None, player)
    if form.submit(request, user, player):
        messages.success(request, _("Saved."))
        return redirect(request.path)
    context: dict[str, Any] = {
        "player": player,
        "aliases": list(player.aliases.all()),
        "login": login,
        "roles": Role.choices,
        "can_manage": can_manage,
        "form": form if can_edit else None,
        "merge_form": MergeForm(player),
        "code": codes_of([player]).get(player.id) if player.is_active else None,
        "has_second_factor": login and is_mfa_enabled(login),
    }
    return admin_page(request, "accounts/admin/player.html", player.name, **context)


@require_POST
def act_on_player(request: HttpRequest, player_id: str, action: str) -> HttpResponse:
    if action not in PLAYER_ACTIONS:
        raise Http404
    player = get_object_or_404(Player.objects.people(), id=player_id)
    messages.success(
        request, PLAYER_ACTIONS[action](data=request.POST).post_for(request, signed_in(request), player)
    )
    return redirect(next_path(request, reverse("admin:accounts_player_change", args=[player.main_id])))


@require_POST
def settle_claim(request: HttpRequest, claim_id: int) -> HttpResponse:
    action = SettleClaim(data={**request.POST.dict(), "grant": "grant" in request.POST})
    messages.success(request, action.post_for(request, signed_in(request), claim_id))
    return redirect("admin:index")
