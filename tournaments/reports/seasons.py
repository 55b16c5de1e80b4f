"""A season of club nights, ranked from its nights' states."""

from collections.abc import Iterator, Mapping, Sequence

from accounts.models import Player
from tournaments.domain.state import TournamentState
from tournaments.leagues.domain.nights import NightEntry, count_points
from tournaments.leagues.domain.state import Season
from tournaments.leagues.presenters.tables import NightsTable, place_in_nights
from tournaments.leagues.services.queries import rank_nights
from tournaments.models import Tournament
from tournaments.projections import entry_rows


def draw_nights(
    season: Season, nights: Sequence[TournamentState], rows: list[Tournament], players: Mapping[str, Player]
) -> NightsTable:
    finished = {t.id: t for t in nights if t.status == "finished"}
    entries = [entry for t in finished.values() for entry in _list_entries(t, players)]
    points = count_points(entries, finished.__getitem__)
    ranked = rank_nights(season, [t.id for t in nights], points)
    return NightsTable(rows, place_in_nights(ranked, len(nights), players))


def _list_entries(t: TournamentState, players: Mapping[str, Player]) -> Iterator[NightEntry]:
    for row in entry_rows(t).values():
        who = players[row["player_id"]]
        yield NightEntry(
            t.id, row["status"], row["points"], who.id, who.merged_into_id, who.name_key, who.bot
        )
