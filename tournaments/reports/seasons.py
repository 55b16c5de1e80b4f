"""A season of club nights, ranked from its nights' states."""

from collections.abc import Mapping, Sequence

from accounts.models import Player
from tournaments.domain.standings import find_standings, find_struck_out
from tournaments.domain.state import TournamentState
from tournaments.leagues.domain.state import Season
from tournaments.leagues.presenters.tables import NightsTable, place_in_nights
from tournaments.leagues.services.queries import rank_nights
from tournaments.models import Tournament


def draw_nights(
    season: Season, nights: Sequence[TournamentState], rows: list[Tournament], players: Mapping[str, Player]
) -> NightsTable:
    points = {t.id: _count_points(t, players) for t in nights if t.status == "finished"}
    ranked = rank_nights(season, [t.id for t in nights], points)
    return NightsTable(rows, place_in_nights(ranked, len(nights), players))


def _count_points(t: TournamentState, players: Mapping[str, Player]) -> dict[str, int]:
    """Give what `leagues.services.queries.read_points` reads from a night's stored rows."""
    scored = dict.fromkeys(find_struck_out(t), 0) | {row.player: row.points for row in find_standings(t)}
    scored = {player: scored[t.entrant_of(player)] for player in t.people if t.entrant_of(player) in scored}
    points: dict[str, int] = {}
    for player in sorted((players[each] for each in scored), key=lambda each: (each.name_key, each.id)):
        if not player.bot:
            points[player.main_id] = max(scored[player.id], points.get(player.main_id, 0))
    return points
