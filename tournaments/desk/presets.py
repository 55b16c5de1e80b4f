"""The usual kinds of event, from which a new one starts."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext_lazy as _

from tournaments.domain.plan import Plan
from tournaments.formats.drop_in import DROP_IN
from tournaments.formats.knockout import KNOCKOUT
from tournaments.formats.ladder import LADDER


@dataclass(frozen=True)
class Preset:
    label: Any
    summary: Any
    #: The name proposed, perhaps with a place for the day.
    title: Any
    plan: Plan


#: By the value of `?preset=`. The first is the default.
PRESETS = {
    "club-night": Preset(
        _("Club night"),
        _("A few rounds, and winners meet winners."),
        _("Club night, %(day)s"),
        Plan(venue="paper"),
    ),
    DROP_IN.key: Preset(
        _("Drop-in"),
        _("No rounds. Come and go, and play whoever is free."),
        _("Drop-in, %(day)s"),
        Plan(format=DROP_IN.key, venue="paper"),
    ),
    "cup": Preset(
        _("Knockout cup"),
        _("Winners go through, up to a final."),
        _("Cup, %(day)s"),
        Plan(format=KNOCKOUT.key, venue="paper"),
    ),
    "online": Preset(
        _("Online Swiss"),
        _("Played from home. It runs itself."),
        _("Online Swiss, %(day)s"),
        Plan(venue="online"),
    ),
    LADDER.key: Preset(
        _("Ladder"), _("No end date. Challenge those above you."), _("Club ladder"), Plan(format=LADDER.key)
    ),
}
