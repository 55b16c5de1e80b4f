"""The main form of the set-up page."""

from dataclasses import asdict
from decimal import Decimal
from functools import cached_property
from typing import Any, cast

from django import forms
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from accounts.models import Player
from piquet_site.core.conditions import only_when
from piquet_site.core.fields import NameField
from tournaments.domain.duplicate import MOST_BOARDS
from tournaments.domain.plan import Plan
from tournaments.models import VENUES, name_formats
from tournaments.presenters.labels import name_tie_break
from tournaments.services.organising import DETAIL_LENGTHS, TITLE_LENGTH
from tournaments.services.settings import MOST_FOR_AN_OUTCOME, MOST_PLAYERS, POINTS, SETTINGS
from tournaments.standings import Scheme, TieBreak

from .services import MOST_COMPUTERS
from .setting_fields import (
    caption,
    list_formats,
    make_form_field,
    only_where_used,
    read_setting,
    show_setting,
)

_TIE_BREAKS = [f"tie_break_{place}" for place in range(1, len(TieBreak) + 1)]
#: The section of each field that the form writes itself. These come before the section's declared settings.
_PLACES = (
    {"duplicate_boards": "duplicate"}
    | dict.fromkeys(POINTS, "points")
    | dict.fromkeys(_TIE_BREAKS, "scoring")
)


def _number(least: int, most: int, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(min_value=least, max_value=most, required=False, **options)


class EventForm(forms.Form):
    """The settings that have a section, points and tie-breaks, and the questions that are not in a plan."""

    title = NameField(label=_("Name"), max_length=TITLE_LENGTH)
    #: The day that a proposed name was written for.
    named_for = forms.DateField(required=False, widget=forms.HiddenInput)
    #: A digest of each setting as the page first showed it.
    seen = forms.JSONField(required=False, widget=forms.HiddenInput)
    venue = forms.ChoiceField(
        choices=[(venue, VENUES[venue]) for venue in ("paper", "online", "mixed")],
        widget=forms.RadioSelect,
        **caption("venue"),
    )
    description = forms.CharField(
        label=_("Description"),
        required=False,
        max_length=DETAIL_LENGTHS["description"],
        widget=forms.Textarea({"rows": 4}),
        help_text=_("Shown on the event's page. You can write **bold**, lists and [links](https://…)."),
    )
    place = NameField(
        label=pgettext_lazy("where it is held", "Place"), required=False, max_length=DETAIL_LENGTHS["place"]
    )
    fee = NameField(
        label=_("Fee"),
        required=False,
        max_length=DETAIL_LENGTHS["fee"],
        help_text=_("Such as “£3 at the door”."),
    )
    players = _number(2, MOST_PLAYERS, label=_("Entries expected"), help_text=_("A guess will do."))
    computers = _number(
        0, MOST_COMPUTERS, label=_("Computer players"), help_text=_("To make up the numbers.")
    )
    same_players = forms.BooleanField(label=_("Enter the same players"), required=False)
    directors = forms.ModelMultipleChoiceField(
        Player.objects.active().filter(user__isnull=False),
        label=_("Directors"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("They may run this event's desk, and no other. Organisers always may."),
    )

    def __init__(self, data: Any, plan: Plan, initial: dict[str, Any], *, begun: bool) -> None:
        self.settings = {name: setting for name, setting in SETTINGS.items() if setting.section}
        values = {name: show_setting(plan, name) for name in self.settings}
        values |= {name: Decimal(points) / 100 for name, points in asdict(plan.scheme).items()}
        values |= {"duplicate_boards": plan.terms.rules.deals if plan.duplicate else None}
        values |= dict(zip(_TIE_BREAKS, plan.tie_breaks, strict=False))
        super().__init__(data, initial=values | initial)
        for name, setting in self.settings.items():
            self.fields.setdefault(name, make_form_field(name)).disabled = begun and setting.fixed
        self._group_formats()
        # On a ladder, the players of each challenge choose.
        paired = list_formats(lambda each: not each.by_arrangement)
        only_when(self.fields["venue"], format=paired)
        only_when(self.fields["computers"], format=paired, venue=["online"])
        boards = _number(1, MOST_BOARDS, disabled=begun, **caption("duplicate"))
        self.fields["duplicate_boards"] = only_where_used("duplicate", boards)
        for name, (label, _short) in POINTS.items():
            self.fields[name] = forms.DecimalField(
                label=label,
                min_value=0,
                max_value=MOST_FOR_AN_OUTCOME,
                decimal_places=2,
                # A number box follows the browser's language, and may turn 1,5 into 15.
                localize=True,
                widget=forms.TextInput({"inputmode": "decimal"}),
            )
        choices = [("", "–"), *((each.value, name_tie_break(each)) for each in TieBreak)]
        for place, name in enumerate(_TIE_BREAKS, 1):
            self.fields[name] = forms.ChoiceField(
                label=gettext("Tie-break %d") % place, choices=choices, required=False
            )

    def _group_formats(self) -> None:
        """Group the formats for teams, so that the page can hide them with the other choices for teams."""
        names, for_teams = name_formats(), list_formats(lambda each: each.stage.needs_teams)
        group = {key: names.pop(key) for key in for_teams}
        cast(forms.ChoiceField, self.fields["format"]).choices = [
            *names.items(),
            (_("Teams"), list(group.items())),
        ]

    @cached_property
    def sections(self) -> dict[str, dict[str, list[Any]]]:
        """For each section of the page, its `boxes` and `ticks`, and their `errors`."""
        places = _PLACES | {name: str(setting.section) for name, setting in self.settings.items()}
        sections: dict[str, dict[str, list[Any]]] = {}
        for name, place in places.items():
            section = sections.setdefault(place, {"boxes": [], "ticks": [], "errors": []})
            section["ticks" if self[name].widget_type == "checkbox" else "boxes"].append(self[name])
            section["errors"] += self[name].errors
        return sections

    def apply(self, plan: Plan) -> Plan:
        chosen = self.cleaned_data
        editable = [name for name in self.settings if not self.fields[name].disabled]
        return replace(
            plan,
            **{name: read_setting(plan, name, chosen[name]) for name in editable},
            scheme=Scheme(**{name: int(chosen[name] * 100) for name in POINTS}),
            tie_breaks=tuple(dict.fromkeys(TieBreak(chosen[name]) for name in _TIE_BREAKS if chosen[name])),
        )
