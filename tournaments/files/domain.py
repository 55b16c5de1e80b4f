"""An import's own stream. Its games and tournaments are withheld until it has finished, and once it is undone."""

from datetime import datetime
from typing import Literal

from msgspec.structs import replace

from games.eventlog.events import Event, Recorded, TextRef, Value, event
from games.eventlog.streams import StreamType

#: The context of imported games that belong to no event.
CONTEXT = "import"


@event("import.begun")
class Begun(Event, frozen=True):
    """All that the import will make. `name` is its file's."""

    name: TextRef
    players: tuple[str, ...]
    tournaments: tuple[str, ...] = ()
    games: int = 0
    steps: int = 0


@event("import.finished")
class Finished(Event, frozen=True):
    pass


@event("import.undone")
class Undone(Event, frozen=True):
    #: Nobody asked for this: the import could not be written.
    failed: bool = False


class ImportState(Value, frozen=True):
    id: str
    begun: Begun
    by: str
    at: datetime
    status: Literal["running", "done", "undone", "failed"] = "running"


def begin(recorded: Recorded) -> ImportState:
    if not isinstance(recorded.event, Begun):
        raise ValueError("an import must begin by being begun")
    return ImportState(recorded.stream_id, recorded.event, recorded.actor, recorded.at)


def evolve(state: ImportState, recorded: Recorded) -> ImportState:
    match recorded.event:
        case Finished() if state.status == "running":
            return replace(state, status="done")
        case Undone(failed) if state.status in ("running", "done"):
            return replace(state, status="failed" if failed else "undone")
    raise ValueError(f"{recorded.event.type} does not belong here")


IMPORT = StreamType("import", begin, evolve)
