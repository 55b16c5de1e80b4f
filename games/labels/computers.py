"""The computer players, as a person chooses among them."""

from django.utils.translation import gettext_lazy, pgettext_lazy

_COMPUTERS = {
    "random": (
        pgettext_lazy("computer player", "Random"),
        gettext_lazy("Plays any legal card. Good for a first game."),
    ),
    "club": (gettext_lazy("Club player"), gettext_lazy("Plays by sound rules of thumb.")),
    "expert": (gettext_lazy("Expert"), gettext_lazy("Looks ahead, and is the hardest to beat.")),
}


def name_computer(bot: str) -> str:
    return str(_COMPUTERS[bot][0])


def describe_computer(bot: str) -> str:
    return str(_COMPUTERS[bot][1])
