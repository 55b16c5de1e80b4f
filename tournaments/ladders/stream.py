"""All that ladders add to the parts below them. `leagues/stream.py` has their fixtures follow them."""

from games.eventlog import store
from games.services import contexts
from tournaments.domain.evolve import TOURNAMENT

from .counting import count_new_game, name_ladders
from .notices import tell_of_rungs


def register() -> None:
    store.subscribe(TOURNAMENT, tell_of_rungs)
    contexts.register_ladders(contexts.Ladders(name_ladders, count_new_game))
