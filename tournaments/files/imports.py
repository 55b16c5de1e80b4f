"""Starting, running and undoing an import.

An import is stored as steps. Each is written in a short transaction of its own, so that play goes on, and all
that they write is withheld until the last. Any process can take the next step, so one that dies loses nothing.
"""

import logging
import time
from collections.abc import Callable, Iterable, Sequence

import msgspec
from django.core.cache import cache
from django.db import OperationalError, connection
from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import Player, User
from accounts.players.models import Status
from accounts.ratings.services import request_update
from accounts.signin.access import require_organiser
from games.eventlog import store
from games.eventlog.texts import keep_text
from games.models import Game
from piquet_site.core import ids
from piquet_site.core.errors import Conflict
from piquet_site.core.names import clean_name
from piquet_site.core.transactions import hold_lock, writing
from tournaments.domain.evolve import TOURNAMENT
from tournaments.models import Entry, Tournament

from . import matching, steps
from . import writing as step_writing
from .domain import IMPORT, Begun, Finished, ImportState, Undone
from .labels import translate_for_club
from .list_changes import forget_changes, note_change, revert_changes
from .models import Import, ImportStep, ListChange
from .players import PlayerImport
from .preview import Preview

logger = logging.getLogger(__name__)

#: Held in the cache while some process is taking steps, so that the sweep starts no second one.
RUNNING = "import-running"
_LOCK = "imports"
_BATCH = 500
_REMOVED_AT_ONCE = 20
_LONGEST_PAUSE = 0.11
_decoder = msgspec.json.Decoder(steps.Step)
#: Each is given some tournaments' ids, and names whatever in a higher part of the app relies on them.
users_of_events: list[Callable[[Sequence[str]], list[str]]] = []
#: Each lists the ids of the players that a higher part relies on.
users_of_players: list[Callable[[], Iterable[str]]] = []


class Prepared:
    """An import that is ready to start. Making one takes a while for a large file, so do it in no transaction."""

    def __init__(self, preview: Preview) -> None:
        work = steps.list_steps(preview)
        self.preview, self.id = preview, ids.new_id()
        self.rows = [_store(self.id, each) for each in work]
        self.players = tuple(player.id for player in preview.newcomers)
        self.tournaments = tuple(dict.fromkeys(e.tournament for e in work if isinstance(e, steps.WriteEvent)))
        self.games = preview.games


def start_import(prepared: Prepared, *, by: User | None) -> str:
    """Store the steps, and return the import's id. `run_steps` writes them."""
    with writing(lock=_LOCK):
        if ImportStep.objects.exists():
            raise _refuse_meanwhile()
        if Import.objects.count() != prepared.preview.imports_before:
            raise Conflict(
                "changed", _("Nothing was imported, because another import came first. Try again.")
            )
        name = keep_text(
            clean_name(prepared.preview.file_name)[:100] or translate_for_club(gettext_noop("Pasted results"))
        )
        _begin(
            prepared.id,
            Begun(name, prepared.players, prepared.tournaments, prepared.games, len(prepared.rows)),
            by,
        )
        ImportStep.objects.bulk_create(prepared.rows)
    return prepared.id


def record_list(file_name: str, done: PlayerImport, *, by: User | None) -> str:
    """Note what a list has just done, so that it can be undone. Returns the import's id, or "" if it did nothing."""
    newcomers = tuple(match.player.id for match in done.matches if match.verdict == "new")
    updated = [match for match in done.matches if match.verdict == "updated"]
    if not (newcomers or updated):
        return ""
    name = keep_text(clean_name(file_name)[:100] or translate_for_club(gettext_noop("Pasted names")))
    _begin(import_id := ids.new_id(), Begun(name, newcomers), by, Finished())
    ListChange.objects.bulk_create(note_change(import_id, each.player, each.before) for each in updated)
    return import_id


def _begin(import_id: str, begun: Begun, by: User | None, *more: Finished) -> None:
    if by:
        require_organiser(by)
    with store.write(IMPORT, import_id, actor=by.player_id if by else "") as writer:
        writer.append(begun, *more)


def run_steps(seconds: float | None = None) -> bool:
    """Take steps for about so long, or until none is left. Returns whether any is."""
    started = time.monotonic()
    while seconds is None or time.monotonic() - started < seconds:
        if not take_step():
            return False
    return ImportStep.objects.exists()


def take_step() -> bool:
    """Write the next step, if there is one. If it cannot be written, its whole import fails."""
    if not (row := ImportStep.objects.order_by("id").first()):
        return False
    cache.set(RUNNING, True, 5)
    try:
        ranked = step_writing.read_ahead(step := _decoder.decode(row.work))
        with writing(lock=_LOCK):
            started = time.monotonic()
            if ImportStep.objects.filter(id=row.id).delete()[0]:  # Or another process has taken it.
                _write(step, store.load(IMPORT, row.import_id), ranked)
    except OperationalError:  # The database is busy or away, and the step will be tried again.
        raise
    except Exception:
        logger.exception("Import %s failed.", row.import_id)
        _undo(row.import_id, "", failed=True)
        ImportStep.objects.filter(id=row.id).delete()
        return True
    # SQLite has one writer and no queue, so whoever waits needs a gap in which to get in.
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(min((time.monotonic() - started) / 4, _LONGEST_PAUSE))
    return True


def _write(step: steps.Step, state: ImportState, ranked: step_writing.Ranked | None) -> None:
    match step:
        case steps.AddPlayers():
            step_writing.add_players(step)
        case steps.RecordGames():
            step_writing.record_games(step, state)
        case steps.WriteEvent():
            step_writing.write_event(step, state, ranked)
        case steps.RemoveEvents():
            step_writing.remove_events(step)
        case steps.Finish():
            with store.write(IMPORT, state.id) as writer:
                writer.append(Finished())
            for some in steps.cut(state.begun.players, _BATCH):
                Player.objects.filter(id__in=some, status=Status.UNLISTED).update(status=Status.MEMBER)
            matching.remember(step.answers)
            request_update()


def undo_import(import_id: str, *, by: User | None) -> None:
    """Take an import out of every list and rating at once. `run_steps` then frees its events' addresses."""
    if by:
        require_organiser(by)
    _undo(import_id, by.player_id if by else "", failed=False)


def _undo(import_id: str, actor: str, *, failed: bool) -> None:
    with writing(lock=_LOCK):
        hold_lock("membership")
        state = store.load(IMPORT, import_id)
        if state.status not in ("running", "done"):
            return
        if Import.objects.filter(status=Import.Status.RUNNING).exclude(id=import_id).exists():
            raise _refuse_meanwhile()
        if users := [name for find in users_of_events for name in find(state.begun.tournaments)]:
            message = _("Its events count in %(names)s. Take them out of that first.")
            raise Conflict("import-in-use", message % {"names": ", ".join(users)})
        leaving = list_leavers(state)
        with store.write(IMPORT, import_id, actor=actor) as writer:
            writer.append(Undone(failed))
        revert_changes(import_id)
        for some in steps.cut(leaving, _BATCH):
            # Nobody can reach these records to erase them, so nothing personal stays.
            blank = {"email": "", "phone": "", "notes": "", "tags": [], "columns": {}, "name_key": b""}
            Player.objects.filter(id__in=some).update(
                status=Status.UNLISTED, name=translate_for_club(gettext_noop("Former player")), **blank
            )
            matching.forget_spellings(some)
            forget_changes(some)
        ImportStep.objects.filter(import_id=import_id).delete()
        removals = map(steps.RemoveEvents, steps.cut(state.begun.tournaments, _REMOVED_AT_ONCE))
        ImportStep.objects.bulk_create(_store(import_id, each) for each in removals)
        request_update()


def list_leavers(state: ImportState) -> list[str]:
    """List the players that an import added, and who have come to have nothing else in the club."""
    own = [*(TOURNAMENT.stream(each) for each in state.begun.tournaments), IMPORT.stream(state.id)]
    games = Game.objects.exclude(context__in=own)
    entries = Entry.objects.exclude(tournament_id__in=state.begun.tournaments)
    unused = Player.objects.filter(
        ~Exists(games.filter(first=OuterRef("id"))),
        ~Exists(games.filter(second=OuterRef("id"))),
        ~Exists(entries.filter(player=OuterRef("id"))),
        status__in=[Status.MEMBER, Status.UNLISTED],
        user=None,
        merged_into=None,
        aliases=None,
    )
    if state.begun.steps:  # Results bring no details, so somebody has added these since.
        unused = unused.filter(email="", phone="", notes="")
    found = [
        key
        for some in steps.cut(state.begun.players, _BATCH)
        for key in unused.filter(id__in=some).values_list("id", flat=True)
    ]
    needed = {key for list_needed in users_of_players for key in list_needed()}
    return [key for key in found if key not in needed]


def list_events(import_id: str) -> list[Tournament]:
    """List an import's tournaments in its file's order, while they are to be seen."""
    keys = store.load(IMPORT, import_id).begun.tournaments
    found = Tournament.objects.in_bulk(keys)
    return [found[key] for key in keys if key in found]


def _refuse_meanwhile() -> Conflict:
    return Conflict("import-running", _("Another import is being written. Try again when it has finished."))


def _store(import_id: str, step: steps.Step) -> ImportStep:
    return ImportStep(import_id=import_id, work=msgspec.json.encode(step).decode())
