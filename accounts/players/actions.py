"""Adding and changing a player's record. Each is run with the organiser, and then any player."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from rest_framework import serializers as s

from accounts.signin.models import User
from piquet_site.core.action_forms import NameInput
from piquet_site.core.edits import StrictAction, seen_values_field

from .editing import add_player, change_player
from .models import NAME_LENGTH, NOTES_LENGTH, PHONE_LENGTH

_TEXT = {"widget": "text"}


class RecordAction(StrictAction):
    name = NameInput(label=_("Name"), max_length=NAME_LENGTH, style=_TEXT)
    email = s.EmailField(
        label=_("Email address"), max_length=254, required=False, allow_blank=True, style={"widget": "email"}
    )
    starting_rating = s.IntegerField(
        label=_("Starting rating"),
        help_text=_("From elsewhere, on the 1500 scale."),
        min_value=1,
        max_value=4000,
        required=False,
        allow_null=True,
        style={"widget": "number"},
    )
    tags = s.ListField(
        label=_("Tags"),
        help_text=_("Such as “junior, veteran”. They are public, and standings and prizes can go by them."),
        child=s.CharField(allow_blank=True),
        required=False,
        style=_TEXT,
    )
    is_visitor = s.BooleanField(
        label=_("A visitor"),
        help_text=_("Plays in your events, but is not listed as a member."),
        required=False,
        style={"widget": "checkbox"},
    )
    phone = s.CharField(
        label=_("Phone"), max_length=PHONE_LENGTH, required=False, allow_blank=True, style=_TEXT
    )
    notes = s.CharField(
        label=_("Notes"),
        max_length=NOTES_LENGTH,
        required=False,
        allow_blank=True,
        style={"widget": "textarea", "rows": 3},
    )
    columns = s.DictField(
        child=s.CharField(allow_blank=True), required=False, help_text="Further columns, by their headings."
    )

    def validate_email(self, address: str) -> str:
        return address.lower()


class AddPlayer(RecordAction):
    """A record without a login. Only organisers and the player see its phone, notes and columns."""

    creates = True

    def perform(self, by: User, **values: Any) -> str:
        return add_player(by, **values).id


class ChangePlayer(RecordAction):
    """What is left out keeps its value."""

    key = None  # type: ignore[assignment]
    name = NameInput(label=_("Name"), max_length=NAME_LENGTH, required=False, style=_TEXT)
    seen = seen_values_field("the record")

    perform = staticmethod(change_player)
