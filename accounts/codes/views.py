import ipaddress

from allauth.account.adapter import get_adapter
from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.signin.access import next_path
from piquet_site.core import ids

from .access import SESSION_KEY, acting_player
from .services import try_code


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Your personal code"),
        max_length=20,
        help_text=_("The desk can tell you. It looks like K7M-2QX."),
        widget=forms.TextInput(
            {"autofocus": True, "autocapitalize": "characters", "autocomplete": "off", "spellcheck": "false"}
        ),
    )


@never_cache
def hall_code(request: HttpRequest) -> HttpResponse:
    form = CodeForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        code, browser = form.cleaned_data["code"], request.session.setdefault("browser", ids.new_id())
        if try_code(code, address=_network_of(request), browser=browser):
            request.session.cycle_key()
            request.session[SESSION_KEY] = code
            return redirect(next_path(request, "my-table"))
        form.add_error("code", _("That is nobody's code. Check it and try again."))
    context = {"form": form, "holder": acting_player(request), "next": next_path(request, "my-table")}
    return render(request, "accounts/hall_code.html", context)


@require_POST
def forget_code(request: HttpRequest) -> HttpResponse:
    request.session.pop(SESSION_KEY, None)
    return redirect("hall-code")


def _network_of(request: HttpRequest) -> str:
    """Group addresses for the limit on guesses: one subscriber has a whole /64 in IPv6."""
    address = ipaddress.ip_address(get_adapter().get_client_ip(request))
    if isinstance(address, ipaddress.IPv6Address):
        return str(address.ipv4_mapped or ipaddress.ip_network((address, 64), strict=False))
    return str(address)
