from typing import Any

from allauth.account.models import EmailAddress
from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.club.models import time_zones
from accounts.mail.services import can_send_mail
from accounts.notices.letters import OPTIONAL_KINDS
from accounts.players.models import NAME_LENGTH, Player
from accounts.signin.models import User
from piquet_site.core.fields import NameField
from piquet_site.core.languages import languages
from piquet_site.core.transactions import writing

_OWN_FIELDS = ["name", "language", "time_zone", "plays_forced_moves", "appears_offline"]


class SettingsForm(forms.Form):
    name = NameField(label=_("Your name"), max_length=NAME_LENGTH)
    language = forms.ChoiceField(
        label=_("Language"), required=False, choices=lambda: [("", _("Your browser's")), *languages()]
    )
    time_zone = forms.ChoiceField(
        label=_("Time zone"), required=False, choices=lambda: [("", _("The club's")), *time_zones()]
    )
    plays_forced_moves = Player._meta.get_field("plays_forced_moves").formfield()
    appears_offline = Player._meta.get_field("appears_offline").formfield()
    mail = forms.MultipleChoiceField(
        label=_("Send me by mail"),
        required=False,
        choices=[(kind.value, kind.label) for kind in OPTIONAL_KINDS],
        widget=forms.CheckboxSelectMultiple,
    )

    def __init__(self, user: User, data: Any, footer_language: str = "") -> None:
        self.player = player = user.player
        wanted = [kind.value for kind in OPTIONAL_KINDS if kind not in player.unwanted_mail]
        super().__init__(
            data, initial={**{name: getattr(player, name) for name in _OWN_FIELDS}, "mail": wanted}
        )
        self.initial["language"] = player.language or footer_language
        if not can_send_mail():
            del self.fields["mail"]

    def save(self) -> None:
        player, chosen = self.player, self.cleaned_data
        for name in _OWN_FIELDS:
            setattr(player, name, chosen[name])
        if "mail" in chosen:
            player.unwanted_mail = [kind.value for kind in OPTIONAL_KINDS if kind not in chosen["mail"]]
        player.save(update_fields=[*_OWN_FIELDS, "unwanted_mail"])


class AddressForm(forms.Form):
    email = forms.EmailField(
        label=_("Email address"),
        required=False,
        max_length=254,
        help_text=_("Whoever reads its mail can reset your password, so check the spelling."),
    )

    def __init__(self, user: User, data: Any) -> None:
        self.user = user
        super().__init__(data, initial={"email": user.email})

    def clean_email(self) -> str:
        address: str = self.cleaned_data["email"].lower()
        if address and User.objects.filter(email=address).exclude(id=self.user.id).exists():
            raise forms.ValidationError(_("Another login has this address."))
        return address

    def save(self) -> None:
        user = self.user
        user.email = user.player.email = self.cleaned_data["email"]
        with writing():
            user.save(update_fields=["email"])
            user.player.save(update_fields=["email"])
            # Allauth's copy would let the old address go on resetting the password.
            EmailAddress.objects.filter(user=user).delete()
