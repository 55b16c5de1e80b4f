from django.shortcuts import get_object_or_404

from games.eventlog import store
from tournaments.domain.evolve import TOURNAMENT
from tournaments.domain.state import TournamentState
from tournaments.models import Tournament


def find_tournament(slug: str) -> tuple[Tournament, TournamentState]:
    """Return a tournament's row, which has its name and address, and its state: two queries for a field of any size."""
    row = get_object_or_404(Tournament, slug=slug)
    return row, store.load(TOURNAMENT, row.id)
