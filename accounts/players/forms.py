from typing import Any

from django import forms

from accounts.ratings.services import request_update
from accounts.signin.models import login_of
from piquet_base.transactions import writing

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

    def clean_email(self) -> str:
        return str(self.cleaned_data["email"]).lower()

    def save(self, commit: bool = True) -> Player:
        if self.instance._state.adding:
            return super().save(commit)
        with writing():
            self.instance.save(update_fields=self.changed_data)
            if "starting_rating" in self.changed_data:
                request_update()
        return self.instance
