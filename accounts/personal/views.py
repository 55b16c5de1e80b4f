from allauth.account.decorators import reauthentication_required
from allauth.mfa.utils import is_mfa_enabled
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.club.models import current_club
from accounts.codes.services import codes_of, replace_code
from accounts.languages.choice import mail_language
from accounts.languages.views import keep_in_browser
from accounts.signin.access import signed_in
from accounts.signin.models import User
from piquet_site.core.languages import browser_language, first_offered, footer_language
from piquet_site.core.network import absolute_url

from .calendar import renew_calendar_key, write_calendar
from .download import collect_data
from .erasure import erase_account
from .forms import AddressForm, SettingsForm


@login_required
@never_cache
def settings(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = SettingsForm(user, request.POST or None, footer_language(request))
    if form.is_valid():
        form.save()
        # For the message. The footer's choice does not count, since this answer replaces it.
        translation.activate(
            first_offered(user.player.language, browser_language(request), user.club_language)
        )
        messages.success(request, _("Saved."))
        return keep_in_browser(redirect("settings"), user.player.language)
    context = {
        "form": form,
        "noted": [
            each
            for each in (user.player, *user.player.aliases.all())
            if each.phone or each.notes or each.columns
        ],
        "code": codes_of([user.player]).get(user.player_id),
        "calendar_url": user.calendar_key and absolute_url(reverse("calendar", args=[user.calendar_key])),
        "has_second_factor": is_mfa_enabled(user),
        "links": user.player.links.select_related("issued_by")[:10],
    }
    return render(request, "accounts/settings.html", context)


@login_required
@reauthentication_required
def change_address(request: HttpRequest) -> HttpResponse:
    form = AddressForm(signed_in(request), request.POST or None)
    if not form.is_valid():
        return render(request, "accounts/address.html", {"form": form})
    form.save()
    messages.success(request, _("Saved."))
    return redirect("settings")


@login_required
@require_POST
def new_code(request: HttpRequest) -> HttpResponse:
    replace_code(signed_in(request).player)
    return redirect(reverse("settings", fragment="code"))


@login_required
@require_POST
def new_calendar(request: HttpRequest) -> HttpResponse:
    renew_calendar_key(signed_in(request))
    return redirect(reverse("settings", fragment="calendar"))


@require_safe
@never_cache
def calendar(request: HttpRequest, key: str) -> HttpResponse:
    user = get_object_or_404(User, calendar_key=key, is_active=True)
    translation.activate(
        mail_language(user.player, current_club())
    )  # Not that of the server which fetches it.
    return HttpResponse(write_calendar(user), content_type="text/calendar; charset=utf-8")


@login_required
@never_cache
def download(request: HttpRequest) -> HttpResponse:
    name = pgettext("file name", "piquet-data")
    return JsonResponse(
        collect_data(signed_in(request)),
        json_dumps_params={"indent": 1, "ensure_ascii": False},
        headers={"Content-Disposition": content_disposition_header(True, f"{name}.json")},
    )


@login_required
@reauthentication_required
def erase(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "accounts/erase.html")
    erase_account(signed_in(request))
    logout(request)
    messages.success(request, _("Your account has been erased."))
    return redirect("home")
