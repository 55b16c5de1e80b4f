"""What follows a new password, however it was set."""

from typing import Any

from allauth.account.forms import ResetPasswordKeyForm
from allauth.mfa.models import Authenticator
from django import forms
from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.notices.account import PasswordSetOnServer
from accounts.notices.services import notify_of_account
from accounts.tokens.services import revoke_all_tokens
from piquet_site.core import ids
from piquet_site.core.transactions import writing

from .hands import may_reset_by_mail
from .models import User, note_handover


class ResetForm(ResetPasswordKeyForm):
    def clean(self) -> Any:
        if not may_reset_by_mail(self.user):
            raise forms.ValidationError(
                _(
                    "This login was once opened by an organiser's link, and that organiser is playing against it "
                    "or in its event. Try again when the game is over, or ask another organiser."
                )
            )
        return super().clean()  # type: ignore[no-untyped-call]

    def save(self) -> None:
        with writing():
            super().save()
            if self.user.player.links.exclude(used_at=None).exists():
                note_handover(self.user.player_id)


def end_tokens(request: HttpRequest, user: User, **details: Any) -> None:
    """Revoke the user's API tokens when the password changes. Django ends their sessions."""
    if revoke_all_tokens(user):
        messages.info(request, _("Your API tokens ended with the old password. Make new ones in Settings."))


def set_new_password(user: User, *, remove_second_factor: bool = False) -> str:
    """Set and return a random password. It is for whoever runs the machine, who can read the database anyway."""
    password = ids.new_id()
    with writing():
        user.set_password(password)
        user.save(update_fields=["password"])
        revoke_all_tokens(user)
        if remove_second_factor:
            Authenticator.objects.filter(user=user).delete()
        notify_of_account(user.player, PasswordSetOnServer())
    return password
