from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts.signin.access import signed_in

from .actions import SetSilence

_DONE = {
    "muted": _("You will not see what this player writes."),
    "blocked": _("This player is blocked. Neither of you can write to the other, or offer a casual game."),
    "": _("You will see what this player writes."),
}


@require_POST
def silence(request: HttpRequest, player_id: str) -> HttpResponse:
    action = SetSilence(data=request.POST)
    action.post_for(request, signed_in(request).player_id, player_id)
    messages.success(request, _DONE[action.validated_data["level"]])
    return redirect("settings") if "settings" in request.POST else redirect("player", player_id)


urlpatterns = [path("players/<slug:player_id>/silence/", silence, name="silence")]
