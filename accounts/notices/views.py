from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from accounts.players.models import Player
from accounts.signin.access import signed_in
from piquet_site.core.pages import page_of

from .letters import OPTIONAL_KINDS, reader_of
from .services import mark_read
from .wording import word_notices


@login_required
@never_cache
def notices(request: HttpRequest) -> HttpResponse:
    player = signed_in(request).player
    page = page_of(request, player.listed_notices())
    mark_read(word_notices(page, player))
    return render(request, "accounts/notices.html", {"page": page})


@csrf_exempt  # The address is the secret, and mail programs post to it directly.
def stop_mail(request: HttpRequest, token: str) -> HttpResponse:
    player = reader_of(token)
    if stopped := request.method == "POST":
        Player.objects.filter(id=player.id).update(unwanted_mail=OPTIONAL_KINDS)
    return render(request, "accounts/stop_mail.html", {"stopped": stopped})
