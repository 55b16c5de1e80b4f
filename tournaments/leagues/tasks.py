from celery import shared_task

from games.eventlog.streams import Change
from piquet_site.core import uptime
from piquet_site.core.deadlines import hand_out, run_for_each, soon, sweep
from tournaments.domain.state import TournamentState

from .domain.evolve import LEAGUE
from .models import League
from .services.advance import CHANGED_DIVISIONS, advance
from .services.queries import is_arranged_ladder


@sweep(every=5)
def sweep_leagues() -> None:
    due = (
        League.with_ladders.filter(due_at__lte=uptime.confirmed_until())
        .order_by()
        .values_list("id", flat=True)
    )
    hand_out(advance_league, due.union(CHANGED_DIVISIONS.subjects()))


@shared_task
def advance_league(league_id: str) -> None:
    advance(league_id)


def correct_deadlines() -> None:
    """Bring back the deadlines that a fast clock put off, once it has been set back."""
    waiting = League.with_ladders.filter(due_at__isnull=False)
    run_for_each(advance, waiting.values_list("id", flat=True))


def wake_league(change: Change[TournamentState]) -> None:
    """Have a league follow a change in one of its divisions, or in its ladder."""
    t = change.after
    kind, _, league_id = (LEAGUE.stream(t.id) if is_arranged_ladder(t) else t.parent).partition(":")
    if kind == LEAGUE.name:
        CHANGED_DIVISIONS.put(league_id, t.id)
        soon(advance_league, league_id)
