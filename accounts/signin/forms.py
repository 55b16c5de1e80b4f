from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.players.models import NAME_LENGTH

from .models import User


class SignupForm(forms.Form):
    """What we add to allauth's sign-up form."""

    name = forms.CharField(
        label=_("Your name"), max_length=NAME_LENGTH, help_text=_("As it appears in pairings.")
    )

    field_order = ["name"]

    def signup(self, request: HttpRequest, user: User) -> None:
        """Required by allauth. The adapter has used the name already."""
