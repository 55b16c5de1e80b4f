from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.club.models import CLUB_TOPIC
from accounts.mail.services import can_send_mail
from accounts.signin.access import next_path, signed_in, visitor
from piquet_site.core.errors import Refusal
from piquet_site.core.pages import page_of

from . import services
from .actions import Announce
from .models import TEXT_LENGTH, Announcement


def announcements(request: HttpRequest) -> HttpResponse:
    """List an audience's announcements, under a form for whoever may add one."""
    key = request.GET.get("to", CLUB_TOPIC)
    audience, user, problem = services.find_audience(key), visitor(request), ""
    # A browser counts a line break as one character, and sends two.
    text = request.POST.get("text", "").replace("\r\n", "\n")
    if request.method == "POST":
        action = Announce(data={**request.POST.dict(), "to": key, "text": text})
        if not isinstance(result := action.attempt(request, signed_in(request)), Refusal):
            messages.success(request, _("Announced."))
            return redirect(next_path(request, request.get_full_path()))
        problem = action.errors["text"][0] if "text" in action.errors else result.message
    context = {
        "key": key,
        "audience": audience,
        "page": page_of(request, Announcement.objects.filter(audience=key).select_related("author")),
    }
    if user and services.may_announce(user, audience):
        readers = len(set(audience.players) - {user.player_id})
        context["form"] = {"text": text, "problem": problem, "most": TEXT_LENGTH, "readers": readers}
        context["is_mailed"] = can_send_mail()
    return render(request, "accounts/announcements/page.html", context)


@require_POST
def take_down(request: HttpRequest, announcement_id: str) -> HttpResponse:
    services.take_down(signed_in(request), announcement_id)
    messages.success(request, _("The announcement has been taken down."))
    return redirect(next_path(request, "announcements"))
