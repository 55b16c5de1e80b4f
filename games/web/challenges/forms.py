from typing import Any, cast

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games import labels
from games.bots import BOTS
from games.services.challenges import USUAL_COMPUTER, find_computer, list_members
from games.web.table.forms import TermsForm, label_choice


def list_computers() -> list[tuple[str, str]]:
    return [(bot, label_choice(labels.name_computer(bot), labels.describe_computer(bot))) for bot in BOTS]


class ChallengeForm(TermsForm):
    opponent = forms.ModelChoiceField(
        Player.objects.none(),
        label=_("Opponent"),
        empty_label=_("The computer"),
        required=False,
        help_text=_("The computer, or any member who can sign in."),
    )
    computer = forms.ChoiceField(
        label=_("Strength"),
        choices=list_computers,
        initial=USUAL_COMPUTER,
        widget=forms.RadioSelect,
        required=False,
    )
    rated = forms.BooleanField(label=_("Rated"), required=False, initial=True)

    def __init__(self, *args: Any, challenger: Player, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        cast("forms.ModelChoiceField[Player]", self.fields["opponent"]).queryset = list_members(challenger)

    def find_opponent(self) -> Player:
        member: Player | None = self.cleaned_data["opponent"]
        return member or find_computer(self.cleaned_data["computer"] or USUAL_COMPUTER)
