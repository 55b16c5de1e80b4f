"""The page on which an organiser chooses which of a laptop's addresses the QR codes show."""

import segno
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.signin.access import require_organiser, signed_in

from .core import network
from .core.pages import admin_page


@login_required
def choose_address(request: HttpRequest) -> HttpResponse:
    require_organiser(signed_in(request))
    if request.method == "POST":
        network.choose_url(request.POST.get("url", ""))
        done = _(
            "QR codes and links now use %(url)s. Reload the hall screen, and print personal codes again."
        )
        messages.success(request, done % {"url": settings.PIQUET_URL})
        return redirect("address")
    return admin_page(
        request,
        "admin/address.html",
        _("Address for phones"),
        current=settings.PIQUET_URL,
        can_choose=settings.PIQUET_ANY_ADDRESS,
        offered={url: segno.make(url).svg_data_uri(scale=5, light="#fff") for url in network.offered_urls()},
    )
