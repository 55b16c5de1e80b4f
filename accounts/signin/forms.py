from django import forms
from django.contrib.auth import password_validation
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.players.models import NAME_LENGTH
from piquet_site.core.fields import NameField

from .models import User


def new_password_field(label: StrOrPromise) -> forms.CharField:
    return forms.CharField(
        label=label,
        help_text=_("At least 8 characters."),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        validators=[password_validation.validate_password],
    )


class SignupForm(forms.Form):
    """What we add to allauth's sign-up form."""

    name = NameField(label=_("Your name"), max_length=NAME_LENGTH, help_text=_("As it appears in pairings."))

    one_time_link = forms.CharField(required=False, strip=False, widget=forms.HiddenInput)

    field_order = ["name"]

    def signup(self, request: HttpRequest, user: User) -> None:
        """Required by allauth. The adapter has used the name already."""
