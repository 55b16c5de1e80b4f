from celery import shared_task
from django.utils import timezone

from games.domain.play import result_changed
from games.domain.state import GameState
from games.eventlog.streams import Change
from piquet_site.core import interruptions, live
from piquet_site.core.deadlines import hand_out, soon, sweep

from .domain.evolve import TOURNAMENT
from .leagues import tasks as _leagues  # noqa: F401
from .models import Tournament, Wakeup
from .services.advance import advance
from .services.games import CONTEXT


@sweep(every=1)
def sweep_tournaments() -> None:
    due = Tournament.objects.filter(due_at__lte=timezone.now()).order_by().values_list("id", flat=True)
    hand_out(advance_tournament, due.union(Wakeup.objects.values_list("tournament_id", flat=True)))


@shared_task
def advance_tournament(tournament_id: str) -> None:
    advance(tournament_id)


@interruptions.after_any
def correct_round_clocks() -> None:
    running = Tournament.objects.filter(status=Tournament.Status.RUNNING)
    interruptions.look_again(advance, running.values_list("id", flat=True))


def wake_tournament(change: Change[GameState]) -> None:
    name, _, tournament_id = change.after.setup.context.partition(":")
    if name != CONTEXT:
        return
    # A game that begins with its result was made by its tournament, which knows of it.
    if change.before and (result_changed(change) or change.after.status == "held"):
        Wakeup.objects.create(tournament_id=tournament_id)
        soon(advance_tournament, tournament_id)
    elif change.before and _progress(change.before) != _progress(change.after):
        live.announce(TOURNAMENT.stream(tournament_id))


def _progress(game: GameState) -> object:
    """What the desk shows of a game that has no result."""
    return game.status, game.sheet.reports, bool(game.disputes.open_cases)
