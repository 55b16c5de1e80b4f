from django.shortcuts import get_object_or_404

from games.eventlog import store

from .models import Tournament
from .state import TournamentState
from .stream import TOURNAMENT


def find_tournament(slug: str) -> tuple[Tournament, TournamentState]:
    """Its row, which has its name and address, and its whole state: two queries for a field of any size."""
    row = get_object_or_404(Tournament, slug=slug)
    return row, store.load(TOURNAMENT, row.id)
