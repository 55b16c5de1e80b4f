"""A season's tables. They are worked out from its divisions or nights, so a late ruling corrects them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from accounts.models import Player
from accounts.players.services import players_by_id
from games.eventlog import store
from tournaments.conduct.models import Entry, Tournament
from tournaments.conduct.stream import TOURNAMENT
from tournaments.conduct.table import find_standings
from tournaments.standings import Night, Outcome, Row, SeasonRow, rank_season

from .line_up import count_moving
from .state import LeagueState, Season

Move = Literal["up", "down"]
#: The points of each player, in hundredths, by tournament.
NightPoints = dict[str, dict[str, int]]


@dataclass(frozen=True)
class Place:
    player: Player
    row: Row
    #: Where the player went for the next season; or until that opens, is set to go.
    move: Move | None

    @property
    def points(self) -> Fraction:
        return Fraction(self.row.points, 100)

    @property
    def won(self) -> int:
        return self._count(Outcome.WIN, Outcome.FORFEIT_WIN)

    @property
    def drawn(self) -> int:
        return self._count(Outcome.DRAW)

    @property
    def lost(self) -> int:
        return self._count(Outcome.LOSS, Outcome.FORFEIT_LOSS)

    @property
    def margin(self) -> int:
        return sum(line.scored - line.conceded for line in self.row.lines)

    def _count(self, *outcomes: Outcome) -> int:
        return sum(line.outcome in outcomes for line in self.row.lines)


@dataclass(frozen=True)
class DivisionTable:
    level: int
    tournament: Tournament
    places: list[Place]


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
    ids = [division.tournament for division in season.divisions]
    tournaments, tables = (
        Tournament.objects.in_bulk(ids),
        [find_standings(store.load(TOURNAMENT, i)) for i in ids],
    )
    players = players_by_id(row.player for table in tables for row in table)
    following = league.seasons[season.number] if season.number < len(league.seasons) else None
    fields = [division.players for division in season.divisions]

    def find_move(level: int, index: int, row: Row) -> Move | None:
        if following:
            went = following.level_of(players[row.player].main_id) or following.level_of(row.player) or level
            return None if went == level else "up" if went < level else "down"
        if all(line.outcome is Outcome.PENDING for each in tables[level - 1] for line in each.lines):
            return None
        if index < count_moving(fields, level - 2, season.plan.promoted):
            return "up"
        safe = len(fields[level - 1]) - count_moving(fields, level - 1, season.plan.promoted)
        return "down" if index >= safe else None

    return [
        DivisionTable(
            level,
            tournaments[ids[level - 1]],
            [
                Place(players[row.player], row, find_move(level, index, row))
                for index, row in enumerate(table)
            ],
        )
        for level, table in enumerate(tables, 1)
    ]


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
