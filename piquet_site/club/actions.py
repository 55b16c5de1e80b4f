"""Changing the club. Each action is run with its owner."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from rest_framework import serializers as s

from accounts.club.models import CLUB_TOPIC, Club, Joining, current_club, time_zones
from accounts.club.pictures import set_picture
from accounts.signin.access import require_owner
from accounts.signin.models import User
from games import engine
from games.services.usual_terms import usual_terms
from piquet_site.core import live
from piquet_site.core.action_forms import NameInput
from piquet_site.core.actions import Action
from piquet_site.core.edits import StrictAction, pick_changes, seen_values_field
from piquet_site.core.errors import Refusal, translate
from piquet_site.core.languages import languages
from piquet_site.core.transactions import writing

SETTINGS = [
    *("name", "description", "meeting_time", "meeting_place", "contact"),
    *("language", "time_zone", "joining", "members_only", "rule_set", "house"),
]


def read_settings(club: Club) -> dict[str, Any]:
    return {name: getattr(club, name) for name in SETTINGS} | {"rule_set": usual_terms(club).rule_set}


def _line(label: Any, help_text: Any) -> NameInput:
    return NameInput(
        label=label,
        help_text=help_text,
        max_length=200,
        required=False,
        allow_blank=True,
        style={"widget": "text"},
    )


class ChangeClub(StrictAction):
    """What is left out keeps its value."""

    key = None  # type: ignore[assignment]
    name = NameInput(label=_("Name"), max_length=80, required=False, style={"widget": "text"})
    description = s.CharField(
        label=_("Description"),
        help_text=_(
            "Who you are, and what a newcomer can expect. You can use **bold**, *italics*, lists and links."
        ),
        max_length=4000,
        required=False,
        allow_blank=True,
        style={"widget": "textarea", "rows": 6},
    )
    meeting_time = _line(_("When you meet"), _("Such as “Mondays at 19:30”."))
    meeting_place = _line(_("Where you meet"), _("An address. It can hold a link to a map."))
    contact = _line(_("Contact"), _("Whom a newcomer can write to or ring."))
    language = s.ChoiceField(
        languages(),
        label=_("Language"),
        help_text=_("For what is made for the whole club, and for anybody whose own language is not known."),
        required=False,
        style={"widget": "select"},
    )
    time_zone = s.ChoiceField([], label=_("Time zone"), required=False, style={"widget": "select"})
    joining = s.ChoiceField(Joining.choices, label=_("Joining"), required=False, style={"widget": "select"})
    members_only = s.BooleanField(
        label=_("For members only"),
        help_text=_(
            "Without signing in, nobody sees more than the club's name. Pair this with approval or invitation."
        ),
        required=False,
        style={"widget": "checkbox"},
    )
    rule_set = s.ChoiceField(
        [], required=False, help_text="The usual rules. A change clears `house`, unless given."
    )
    house = s.DictField(required=False, help_text='The usual house rules, such as `{"target": 150}`.')
    seen = seen_values_field("the settings")

    def get_fields(self) -> dict[str, Any]:
        fields: dict[str, Any] = super().get_fields()
        fields["time_zone"].choices, fields["rule_set"].choices = time_zones(), list(engine.RULE_SETS)
        return fields

    def perform(self, by: User, seen: str, **values: Any) -> None:
        require_owner(by)
        with writing(lock="club"):
            now = read_settings(current_club())
            changes = pick_changes(seen, now, values)
            # House rules belong to a rule set, so the two are saved together.
            if "rule_set" in changes:
                changes["house"] = values.get("house", {})
            if "house" in changes:
                changes |= _check_rules(changes.get("rule_set", now["rule_set"]), changes["house"])
            Club.objects.update_or_create(id=1, defaults=changes)
            live.announce(CLUB_TOPIC)


class ChangePicture(Action):
    key = None  # type: ignore[assignment]
    picture = s.FileField(help_text="JPEG, PNG or WebP, up to 5 MB and 50 megapixels.")

    perform = staticmethod(set_picture)


def _check_rules(rule_set: str, house: dict[str, Any]) -> dict[str, Any]:
    try:
        return {"rule_set": rule_set, "house": engine.make_rules(rule_set, house).house}
    except engine.RulesError as error:
        raise Refusal("invalid", translate(error), fields={"house": [translate(error)]}) from error
