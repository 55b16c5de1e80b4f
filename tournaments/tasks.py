from celery import shared_task
from django.utils import timezone

from games.domain.play import result_changed
from games.domain.state import GameState
from games.eventlog.streams import Change
from piquet_site.core import live
from piquet_site.core.deadlines import hand_out, run_for_each, soon, sweep

from .domain.evolve import TOURNAMENT
from .leagues import tasks as _leagues  # noqa: F401
from .models import Tournament
from .services.advance import advance
from .services.games import CHANGED_GAMES, CONTEXT


@sweep(every=1)
def sweep_tournaments() -> None:
    due = Tournament.objects.filter(due_at__lte=timezone.now()).order_by().values_list("id", flat=True)
    hand_out(advance_tournament, due.union(CHANGED_GAMES.subjects()))


@shared_task
def advance_tournament(tournament_id: str) -> None:
    advance(tournament_id)


def correct_round_clocks() -> None:
    running = Tournament.objects.filter(status=Tournament.Status.RUNNING)
    run_for_each(advance, running.values_list("id", flat=True))


def wake_tournament(change: Change[GameState]) -> None:
    """Have a game's tournament advance when the game closes, reopens or is held."""
    before, after = change.before, change.after
    name, _, tournament_id = after.setup.context.partition(":")
    if name != CONTEXT or before is None:  # A new game was made by its tournament, which knows of it.
        return
    if result_changed(change) or before.closing != after.closing or after.status == "held":
        CHANGED_GAMES.put(tournament_id, after.id)
        soon(advance_tournament, tournament_id)
    elif _progress(before) != _progress(after):
        live.announce(TOURNAMENT.stream(tournament_id))


def _progress(game: GameState) -> object:
    """What the desk shows of a game that has no result."""
    return game.status, game.sheet.reports, bool(game.disputes.open_cases)
