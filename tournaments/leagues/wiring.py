from games.eventlog import store
from tournaments.conduct.stream import TOURNAMENT

from .stream import LEAGUE
from .tasks import wake_league


def connect() -> None:
    store.register(LEAGUE)
    TOURNAMENT.listeners.append(wake_league)
