"""The organiser's pages that make links."""

import segno
from django.conf import settings
from django.contrib import messages
from django.db.models import F, Max, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.mail.services import can_send_mail
from accounts.players.models import Player
from accounts.signin.access import signed_in
from accounts.signin.models import login_of
from piquet_site.core.errors import Refusal
from piquet_site.core.network import is_local_only
from piquet_site.core.pages import admin_page

from .actions import InviteEverybody, MakeLink
from .everybody import MOST_AT_ONCE, list_without_login
from .services import LIFETIME


@require_POST
def make_link(request: HttpRequest, player_id: str | None = None) -> HttpResponse:
    player = get_object_or_404(Player, id=player_id) if player_id else None
    made = MakeLink(data=request.POST).attempt(request, signed_in(request), player)
    if isinstance(made, Refusal):
        messages.error(request, made.message)
        if player:
            return redirect("admin:accounts_player_change", player.id)
        return redirect("admin:accounts_player_changelist")
    title = _("A link for %(name)s") % {"name": player} if player else _("An invitation")
    context = {"qr": _draw_qr(made["url"]), "player": player, "login": player and login_of(player), **made}
    return _page(request, "link", title, **context)


def invite_everybody(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _invite(request)
    is_live = Q(links__used_at=None, links__expires_at__gt=timezone.now())
    found = list_without_login().annotate(invited_until=Max("links__expires_at", filter=is_live))
    players = list(found.order_by(F("invited_until").asc(nulls_first=True), "name_key"))
    context = {
        "players": players[:MOST_AT_ONCE],
        "more": len(players[MOST_AT_ONCE:]),
        "can_mail": can_send_mail() and any(player.email for player in players),
    }
    return _page(request, "invite_everybody", _("Invite everybody"), **context)


def _invite(request: HttpRequest) -> HttpResponse:
    chosen = request.POST.getlist("players")
    action = InviteEverybody(data={**request.POST.dict(), "players": chosen})
    made = action.attempt(request, signed_in(request))
    if isinstance(made, Refusal) or not made:
        messages.error(request, made.message if made else _("Tick at least one player."))
        return redirect(request.path)
    context = {
        "slips": [(each, _draw_qr(each.url)) for each in made if each.url],
        "mailed": [each for each in made if each.mailed_to],
        "refused": [each for each in made if each.refusal],
        "until": timezone.now() + LIFETIME,
    }
    return _page(request, "invitations", _("Invitations"), **context)


def _page(request: HttpRequest, name: str, title: str, **context: object) -> HttpResponse:
    context |= {"days": LIFETIME.days, "is_local": is_local_only(), "is_laptop": settings.PIQUET_ANY_ADDRESS}
    return admin_page(request, f"accounts/admin/{name}.html", title, **context)


def _draw_qr(url: str) -> str:
    return str(segno.make(url).svg_data_uri(scale=6, light="#fff"))
