"""What coaching adds to a game's stream: one subscriber, and the context of practice games."""

from games.domain.play import GAME
from games.domain.state import PRACTICE
from games.eventlog import store
from games.services import contexts

from .practice import PracticeContext
from .search import drop_after_ruling


def register() -> None:
    store.subscribe(GAME, drop_after_ruling)
    contexts.register(PRACTICE, PracticeContext())
