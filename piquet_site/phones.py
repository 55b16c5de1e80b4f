"""The page on which an organiser lets the hall's phones in, and chooses the address that QR codes show."""

from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.club.models import CLUB_TOPIC
from accounts.signin.access import next_path, require_organiser, signed_in

from .core import live, network
from .core.errors import Conflict
from .core.pages import admin_page
from .demo import cast
from .server import phones


@login_required
@never_cache
def phones_page(request: HttpRequest) -> HttpResponse:
    require_organiser(signed_in(request))
    if request.method == "POST":
        if "url" in request.POST:
            _choose(request)
        else:
            _move_door(request, is_open="close" not in request.POST)
        live.announce(CLUB_TOPIC)
        return redirect(next_path(request, "address"))
    context = {
        "current": settings.PIQUET_URL,
        "door": phones.door,
        "can_choose": settings.PIQUET_ANY_ADDRESS,
        "is_here": _is_on_this_computer(request),
        "offered": {
            url: segno.make(url).svg_data_uri(scale=5, light="#fff") for url in network.offered_urls()
        },
        "passwords": cast.private_passwords() if settings.PIQUET_DEMO and settings.PIQUET_ANY_ADDRESS else {},
    }
    return admin_page(request, "admin/address.html", _("Phones"), **context)


def _choose(request: HttpRequest) -> None:
    if phones.door and phones.door.is_open:
        phones.door.open()  # The address may be on a network that was joined since.
    network.choose_url(request.POST["url"])
    done = _("QR codes and links now use %(url)s. Print personal codes again if you have printed them.")
    messages.success(request, done % {"url": settings.PIQUET_URL})


def _move_door(request: HttpRequest, *, is_open: bool) -> None:
    if (door := phones.door) is None:
        raise Conflict("fixed-address", _("The site's address was set when Piquet was started."))
    if not _is_on_this_computer(request):
        raise Conflict("not-here", _("Do this on the computer that runs Piquet."))
    try:
        if is_open:
            _set_sample_passwords(request, on_network=True)
            door.open()
        else:
            door.close()
    finally:
        _set_sample_passwords(request, on_network=door.is_open)
    messages.success(request, _("Phones can now open the site.") if is_open else _("Phones are shut out."))
    if is_open and settings.PIQUET_DEMO:
        messages.info(request, _("The sample club's passwords have changed. They are in Organise › Phones."))


def _set_sample_passwords(request: HttpRequest, *, on_network: bool) -> None:
    """Keep the sample club's published password off the network, without signing this organiser out."""
    if settings.PIQUET_DEMO:
        cast.set_passwords(on_network=on_network)
        (user := signed_in(request)).refresh_from_db()
        update_session_auth_hash(request, user)


def _is_on_this_computer(request: HttpRequest) -> bool:
    """Whether the page would outlast the closing of the door. It guards against a slip, not a stranger."""
    return network.is_loopback(urlsplit(f"//{request.get_host()}").hostname or "")
