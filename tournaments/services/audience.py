"""Who hears a tournament's announcements."""

from accounts.registries import Audience
from tournaments.models import Tournament


def find_tournament_audience(tournament_id: str) -> Audience | None:
    if (row := Tournament.objects.filter(id=tournament_id).first()) is None:
        return None
    players = row.entries.exclude(status="withdrawn").filter(player__bot="").values_list("player", flat=True)
    directors = row.directors.values_list("player", flat=True)
    return Audience(str(row), row.get_absolute_url(), players, row.title_id, directors)
