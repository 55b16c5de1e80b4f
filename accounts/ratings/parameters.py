"""The rule sets that are rated, and what holds for all of them."""

from typing import NamedTuple

from .model import Parameters

#: Raise it with any change to the model or to a rule set's parameters; stored ratings are then worked out again.
VERSION = 2


class RatedRuleSet(NamedTuple):
    #: In English, for gettext.
    label: str
    parameters: Parameters


#: By name, with the default first. The games app fills it at start-up.
RATED_RULE_SETS: dict[str, RatedRuleSet] = {}

#: A rating is provisional while its deviation is more than this: for the first 10 to 15 games.
PROVISIONAL_ABOVE = 75
