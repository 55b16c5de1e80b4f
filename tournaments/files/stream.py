"""All that follows from a write to an import, and all that imports add to the parts below them."""

from accounts import registries
from games.eventlog import store
from games.eventlog.projections import Projection, Rows
from games.models import Withheld
from games.services import contexts
from tournaments.services.games import CONTEXT as TOURNAMENT_CONTEXT
from tournaments.stream import LIST_TOPIC

from . import list_changes, matching
from . import tasks as _tasks  # noqa: F401
from .domain import CONTEXT, IMPORT, ImportState
from .models import Import


def _import_rows(state: ImportState) -> Rows:
    begun = state.begun
    row = {
        "name_id": begun.name.id,
        "by_id": state.by or None,
        "at": state.at,
        "status": state.status,
        "events": len(begun.tournaments),
        "games": begun.games,
        "players": len(begun.players),
        "steps": begun.steps,
    }
    return {state.id: row}


def _withheld_rows(state: ImportState) -> Rows:
    keys = [(CONTEXT, state.id), *((TOURNAMENT_CONTEXT, key) for key in state.begun.tournaments)]
    return {
        f"{name}:{key}": {"key": key, "import_id": state.id} for name, key in keys if state.status != "done"
    }


def register() -> None:
    store.register(
        IMPORT,
        projections=[
            Projection(Import, "id", _import_rows),
            Projection(Withheld, "import_id", _withheld_rows),
        ],
        topics=lambda change: [LIST_TOPIC],
    )
    # An imported game that belongs to no event is like any other recorded game.
    contexts.register(CONTEXT, contexts.Context())
    registries.downloads["other spellings"] = matching.list_spellings
    registries.erasers["other spellings"] = matching.forget_spellings
    registries.downloads["changes by imported lists"] = list_changes.list_changes
    registries.erasers["changes by imported lists"] = list_changes.forget_changes
