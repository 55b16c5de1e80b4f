from accounts import registries
from accounts.ratings.services import rebuild_ratings
from games.eventlog import maintenance
from games.play.stream import GAME, PROJECTIONS

from . import sections
from .results import note_result, read_results
from .tallies import TALLIES


def connect() -> None:
    PROJECTIONS.append(TALLIES)
    GAME.listeners.append(note_result)
    maintenance.derived.append(rebuild_ratings)
    registries.results["games"] = read_results
    registries.page_sections["record"] = registries.Section("games/rating/record.html", sections.record, 10)
    registries.page_sections["results"] = registries.Section(
        "games/rating/results.html", sections.results, 90
    )
