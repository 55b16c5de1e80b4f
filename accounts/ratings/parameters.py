"""Each rule set's parameters, as `tests/benchmarks/fit_ratings.py` prints them."""

from typing import NamedTuple

from .model import Parameters

#: Raise it with any change here or to the model; stored ratings are then worked out again.
VERSION = 1


class RatedRuleSet(NamedTuple):
    #: In English, for gettext.
    label: str
    parameters: Parameters


#: By name, with the default first. The games app fills it at start-up.
RATED_RULE_SETS: dict[str, RatedRuleSet] = {}

PARAMETERS = {
    "classic": Parameters(spread=71, dealing=-0.03, prior=0.14, heaviest=117),
    "rubicon": Parameters(spread=75, dealing=-0.07, prior=0.35, heaviest=186),
    "au-cent": Parameters(spread=50, dealing=0.03, prior=0.22, heaviest=98),
}

#: A rating is provisional while its deviation is more than this: for the first 10 to 15 games.
PROVISIONAL_ABOVE = 75
