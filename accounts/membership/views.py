from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from accounts.players.models import Player
from accounts.signin.access import signed_in

from .services import claim


@login_required
def claim_record(request: HttpRequest, player_id: str) -> HttpResponse:
    record = get_object_or_404(Player, id=player_id)
    if request.method != "POST":
        return render(request, "accounts/claim.html", {"record": record})
    claim(signed_in(request), record)
    messages.success(request, _("An organiser will look at your claim, and you will get a notice."))
    return redirect(record)
