"""Who hears a league's announcements: its members, and whoever plays in its present season."""

from accounts.registries import Audience
from games.eventlog import store
from tournaments.leagues.domain.evolve import LEAGUE
from tournaments.leagues.models import League
from tournaments.models import Entry


def find_league_audience(league_id: str) -> Audience | None:
    if (row := League.objects.filter(id=league_id).first()) is None:
        return None
    league = store.load(LEAGUE, row.id)
    events = league.open_season.tournaments if league.open_season else ()
    entries = Entry.objects.filter(tournament__in=events, player__bot="").exclude(status="withdrawn")
    players = {*league.members, *entries.values_list("player", flat=True)}
    return Audience(str(row), row.get_absolute_url(), players, row.title_id)
