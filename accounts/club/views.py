from allauth.account.adapter import get_adapter
from django import forms
from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts.players.models import NAME_LENGTH
from accounts.signin.forms import new_password_field
from piquet_site.core.fields import NameField
from piquet_site.core.languages import languages

from .models import ClubPicture, time_zones
from .setup import check_setup_token, set_up_club


class SetupForm(forms.Form):
    club_name = NameField(label=_("Your club's name"), max_length=80)
    language = forms.ChoiceField(
        label=_("Its language"), choices=languages, initial=get_language, required=False
    )
    time_zone = forms.ChoiceField(label=_("Its time zone"), choices=time_zones)
    name = NameField(label=_("Your name"), max_length=NAME_LENGTH)
    username = forms.CharField(label=_("Username"), max_length=40)
    password = new_password_field(_("Password"))

    def clean_language(self) -> str:
        return str(self.cleaned_data["language"] or get_language())

    def clean_username(self) -> str:
        return str(get_adapter().clean_username(self.cleaned_data["username"]))


def setup(request: HttpRequest, token: str) -> HttpResponse:
    check_setup_token(token)
    form = SetupForm(request.POST or None)
    if not form.is_valid():
        return render(request, "accounts/setup.html", {"form": form})
    login(request, set_up_club(token, **form.cleaned_data))
    messages.success(request, _("Your club is ready."))
    return redirect("admin:index")


@require_safe
@cache_control(private=True, max_age=365 * 24 * 3600, immutable=True)  # Its address changes with it.
def picture(request: HttpRequest) -> HttpResponse:
    return HttpResponse(bytes(get_object_or_404(ClubPicture).webp), content_type="image/webp")
