"""Each rule set's parameters, as `tests/benchmarks/fit_ratings.py` prints them."""

from .model import Parameters

#: Raise it with any change here or to the model; stored ratings are then worked out again.
VERSION = 1

# Chosen, not fitted: a year away adds about 40 points of doubt.
_DRIFT = 0.02

PARAMETERS = {
    "classic": Parameters(spread=71, dealing=-0.03, prior=0.14, drift=_DRIFT, heaviest=117),
    "rubicon": Parameters(spread=75, dealing=-0.07, prior=0.35, drift=_DRIFT, heaviest=186),
    "au-cent": Parameters(spread=50, dealing=0.03, prior=0.22, drift=_DRIFT, heaviest=98),
}

#: A rating is provisional while its deviation is more than this: for the first 10 to 15 games.
PROVISIONAL_ABOVE = 75
