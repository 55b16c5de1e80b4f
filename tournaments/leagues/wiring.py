from accounts import registries
from games.eventlog import store
from tournaments.conduct.stream import TOURNAMENT

from . import personal
from .stream import LEAGUE
from .tasks import wake_league


def connect() -> None:
    store.register(LEAGUE)
    TOURNAMENT.listeners.append(wake_league)
    registries.page_sections["leagues"] = registries.Section("leagues/honours.html", personal.honours, 30)
    registries.calendars["fixtures"] = personal.list_calendar
    registries.downloads["leagues"] = personal.collect
    registries.erasers["leagues"] = personal.erase
