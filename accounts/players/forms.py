from typing import Any

from django import forms

from accounts.notices.account import Renamed
from accounts.notices.services import notify_of_account
from accounts.ratings.services import request_update
from accounts.signin.models import User, login_of
from piquet_site.core.transactions import writing

from .models import Player


class PlayerForm(forms.ModelForm[Player]):
    """What an organiser may edit."""

    starting_rating = Player._meta.get_field("starting_rating").formfield(min_value=1, max_value=4000)

    class Meta:
        model = Player
        fields = ["name", "email", "starting_rating"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # A member's address gets the warnings about what organisers do, so only the member may change it.
        self.fields["email"].disabled = login_of(self.instance) is not None
        # So that a form left open saves only what its user changed in it.
        for field in self.fields.values():
            field.show_hidden_initial = True

    def clean_email(self) -> str:
        return str(self.cleaned_data["email"]).lower()

    def save_changes(self, by: User) -> None:
        with writing():
            self.instance.save(update_fields=self.changed_data)
            if "name" in self.changed_data and by.player_id != self.instance.id:
                notify_of_account(self.instance, Renamed(by.player_id))
            if "starting_rating" in self.changed_data:
                request_update()
