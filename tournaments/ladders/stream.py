"""All that ladders add to the parts below them. `leagues/stream.py` has their fixtures follow them."""

from games.eventlog import store
from games.services import contexts
from tournaments.domain.evolve import TOURNAMENT

from .counting import CountingLadders
from .notices import tell_of_rungs


def register() -> None:
    store.subscribe(TOURNAMENT, tell_of_rungs)
    contexts.ladders = CountingLadders()
