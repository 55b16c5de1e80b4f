"""A season's tables. They are worked out from its divisions or nights, so a late ruling corrects them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from accounts.models import Player
from accounts.players.services import players_by_id
from games.eventlog import store
from tournaments.conduct.models import Entry, Tournament
from tournaments.conduct.stream import TOURNAMENT
from tournaments.public.standings import Standings, read_standings
from tournaments.standings import Night, SeasonRow, rank_season

from .line_up import count_moving
from .state import LeagueState, Season

#: The points of each player, in hundredths, by tournament.
NightPoints = dict[str, dict[str, int]]


@dataclass(frozen=True)
class DivisionTable:
    level: int
    tournament: Tournament
    standings: Standings
    #: Who went up, and down, for the next season; or until that opens, is set to.
    up: list[str]
    down: list[str]


@dataclass(frozen=True)
class NightsPlace:
    player: Player
    row: SeasonRow
    #: One for each of the season's nights; None where the player has no points from it.
    cells: list[Night | None]

    @property
    def attended(self) -> int:
        return len(self.row.nights)


@dataclass(frozen=True)
class NightsTable:
    #: In order of date.
    nights: list[Tournament]
    places: list[NightsPlace]

    @property
    def slugs(self) -> list[str]:
        return [night.slug for night in self.nights]


def read_divisions(league: LeagueState, season: Season) -> list[DivisionTable]:
    states = [store.load(TOURNAMENT, division.tournament) for division in season.divisions]
    rows = Tournament.objects.in_bulk([t.id for t in states])
    players = players_by_id(player for t in states for player in t.entries)
    standings = [read_standings(t, players) for t in states]
    orders = [[place.player.id for place in each.places] for each in standings]
    following = league.seasons[season.number] if season.number < len(league.seasons) else None
    tables = []
    for level, (t, order) in enumerate(zip(states, orders, strict=True), 1):
        if following:
            went = {
                p: following.level_of(p) or following.level_of(players[p].main_id) or level for p in order
            }
            up, down = [p for p in order if went[p] < level], [p for p in order if went[p] > level]
        elif any(t.result_of(match) for match in t.matches):
            rising, falling = (count_moving(orders, n, season.plan.promoted) for n in (level - 2, level - 1))
            up, down = order[:rising], order[len(order) - falling :]
        else:
            up, down = [], []
        tables.append(DivisionTable(level, rows[t.id], standings[level - 1], up, down))
    return tables


def read_nights(season: Season) -> NightsTable:
    counted = Tournament.objects.filter(id__in=season.nights).exclude(status=Tournament.Status.CANCELLED)
    nights = list(counted.order_by("date", "slug"))
    rows = rank_nights(season, [night.id for night in nights], read_points(season.nights))
    players = players_by_id(row.player for row in rows)
    places = []
    for row in rows:
        came = {night.number: night for night in row.nights}
        places.append(NightsPlace(players[row.player], row, [came.get(n + 1) for n in range(len(nights))]))
    return NightsTable(nights, places)


def read_points(nights: Iterable[str]) -> NightPoints:
    """From finished nights, under each person's main record. A computer player only makes up the numbers."""
    placed = Entry.objects.filter(tournament_id__in=nights, player__bot="").order_by("player__name", "id")
    points: NightPoints = defaultdict(dict)
    for night, player, main, scored in placed.values_list(
        "tournament", "player", "player__merged_into", "points"
    ):
        if scored is not None:
            points[night][main or player] = scored
    return points


def rank_nights(season: Season, nights: Iterable[str], points: NightPoints) -> tuple[SeasonRow, ...]:
    plan, results = season.plan, [points.get(night, {}) for night in nights]
    return rank_season(results, plan.method, best=plan.best, min_nights=plan.min_nights)
