"""Seasons and their tables, which are worked out from divisions or nights, so a late ruling corrects them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from accounts.models import Player, User
from accounts.players.models import Status
from accounts.players.services import players_by_id
from games.eventlog import store
from tournaments.domain import schedule
from tournaments.domain.evolve import TOURNAMENT
from tournaments.domain.standings import find_standings
from tournaments.domain.state import TournamentState
from tournaments.formats import LADDER_FORMATS
from tournaments.leagues.domain.line_up import LineUp
from tournaments.leagues.domain.state import LeagueState, Season
from tournaments.leagues.labels import describe_league
from tournaments.leagues.services.queries import list_members, list_unfinished, rank_nights, read_points
from tournaments.leagues.services.seasons import Preview, preview_season
from tournaments.models import Tournament
from tournaments.presenters.labels import name_tie_break
from tournaments.presenters.standings import Place, Standings, read_standings
from tournaments.services.entrants import Entrant
from tournaments.standings import Night, SeasonRow

from .fixtures import view_fixtures

_RECENT_NIGHTS = 40


@dataclass(frozen=True)
class CloseCall:
    """Two players who finished level on points, and go to different divisions."""

    above: Entrant
    below: Entrant
    #: The name of the tie-break that parted them; empty if none did.
    tie_break: str


@dataclass(frozen=True)
class DivisionTable:
    level: int
    tournament: Tournament
    standings: Standings
    #: Who went up, and down, for the next season; or until that opens, is set to.
    up: list[str]
    down: list[str]
    close_calls: list[CloseCall]
    #: In a division of an odd number, who has no fixture in the latest round, and that round's number.
    resting: list[tuple[Player, int]]
    #: See `find_held_round`.
    held_round: int | None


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


def read_divisions(league: LeagueState, season: Season, count: int | None = None) -> list[DivisionTable]:
    """Read a season's tables. Until the next opens, their arrows are those of its preview in `count` divisions."""
    states = [store.load(TOURNAMENT, division.tournament) for division in season.divisions]
    rows = Tournament.objects.in_bulk([t.id for t in states])
    players = players_by_id(player for t in states for player in t.entries)
    next_levels = _find_next_levels(league, season, states, count)
    tables = []
    for level, t in enumerate(states, 1):
        standings = read_standings(t, players)
        goes = {p: to for p in t.entries if (to := next_levels.get(p) or next_levels.get(players[p].main_id))}
        staying = [place for place in standings.places if place.player.id in goes]
        order = [place.player.id for place in staying]
        up, down = [p for p in order if goes[p] < level], [p for p in order if goes[p] > level]
        close_calls = [
            _explain(t, above, below)
            for above, below in pairwise(staying if t.finished_at else ())
            if above.row.points == below.row.points and goes[above.player.id] != goes[below.player.id]
        ]
        resting = [
            (players[player], latest.number)
            for latest in (t.rounds[-1:] if t.status == "running" else ())
            for player in latest.sheet.sit_outs
            if player not in t.withdrawn
        ]
        held = find_held_round(t)
        tables.append(DivisionTable(level, rows[t.id], standings, up, down, close_calls, resting, held))
    return tables


def find_held_round(t: TournamentState) -> int | None:
    """Find the round that will not open by itself: the desk has it as a draft, or has paused the division."""
    is_held = (t.draft or t.paused) and not schedule.find_blocker(t)
    return len(t.rounds) + 1 if is_held else None


def _find_next_levels(
    league: LeagueState, season: Season, states: Sequence[TournamentState], count: int | None
) -> dict[str, int]:
    """Find each player's division in the next season of divisions, or its preview once there is a result."""
    line_up: LineUp = ()
    if following := next((each for each in league.seasons[season.number :] if each.divisions), None):
        line_up = tuple(division.players for division in following.divisions)
    elif any(t.result_of(match) for t in states for match in t.matches):
        line_up = preview_season(league, count).divisions
    return {player: level for level, players in enumerate(line_up, 1) for player in players}


def _explain(t: TournamentState, above: Place, below: Place) -> CloseCall:
    """Find the first tie-break that parts two players, by ranking again: head-to-head figures cannot be compared."""
    for used, tie_break in enumerate(t.plan.tie_breaks, 1):
        ranks = {row.player: row.rank for row in find_standings(t, t.plan.tie_breaks[:used])}
        if ranks[above.player.id] != ranks[below.player.id]:
            return CloseCall(above.player, below.player, name_tie_break(tie_break))
    return CloseCall(above.player, below.player, "")


def read_nights(season: Season) -> NightsTable:
    counted = Tournament.objects.filter(id__in=season.nights).exclude(status=Tournament.Status.CANCELLED)
    nights = list(counted.order_by("date", "slug"))
    rows = rank_nights(season, [night.id for night in nights], read_points(season.nights))
    return NightsTable(nights, place_in_nights(rows, len(nights), players_by_id(row.player for row in rows)))


def place_in_nights(
    rows: Sequence[SeasonRow], count: int, players: Mapping[str, Player]
) -> list[NightsPlace]:
    places = []
    for row in rows:
        came = {night.number: night for night in row.nights}
        places.append(NightsPlace(players[row.player], row, [came.get(n + 1) for n in range(count)]))
    return places


def present_season(league: LeagueState, season: Season | None, reader: User | None) -> dict[str, Any]:
    members = list_members(league)
    shown: dict[str, Any] = {
        "seasons": league.seasons[::-1],
        "season": season,
        "summary": describe_league((season or league).plan),
        "takes_members": league.plan.kind == "divisions" and (not season or season is league.seasons[-1]),
        "members": members,
        "is_member": reader and reader.player in members,
    }
    if season and season.divisions:
        waiting = [fixture for fixture in league.open_fixtures if fixture.season == season.number]
        views = view_fixtures(league, waiting, reader)
        shown["divisions"] = [
            (table, [view for view in views if view.level == table.level])
            for table in read_divisions(league, season)
        ]
    elif season:
        shown["table"] = read_nights(season)
    return shown


def present_to_organiser(league: LeagueState, organiser: User) -> dict[str, Any]:
    season, members = league.open_season, list_members(league)
    ids = season.tournaments if season else ()
    waiting = sorted(league.open_fixtures, key=lambda fixture: fixture.closes_at)
    recent = [each for each in league.fixtures.values() if season and each.season == season.number]
    views = view_fixtures(league, [*waiting, *(each for each in recent if each.settled)], organiser)
    return {
        "plan": league.plan,
        "summary": describe_league((season or league).plan),
        "season": season,
        "tournaments": sorted(
            Tournament.objects.filter(id__in=ids), key=lambda each: (each.date, ids.index(each.id))
        ),
        "held": [
            (t, level, number)
            for level, division in enumerate(season.divisions if season else (), 1)
            if (number := find_held_round(t := store.load(TOURNAMENT, division.tournament)))
        ],
        "unfinished": list_unfinished(season) if season else [],
        "fixtures": views[: len(waiting)],
        "forfeits": [view for view in views[len(waiting) :] if view.result and not view.result.played],
        "members": [
            (player, season and season.level_of(player.id))
            for player in (*members, *list_members(league, Status.SUSPENDED))
        ],
        "playing": len(members),
        "others": Player.objects.people().active().exclude(id__in=[player.id for player in members]),
        "nights_on_offer": Tournament.objects.filter(parent="")
        .exclude(format__in=LADDER_FORMATS)
        .exclude(id__in=[night for each in league.seasons for night in each.nights])
        .exclude(status=Tournament.Status.CANCELLED)[:_RECENT_NIGHTS],
    }


def present_preview(
    league: LeagueState, preview: Preview, count: int | None, level_fields: Mapping[str, object]
) -> dict[str, Any]:
    players = players_by_id([*preview.places, *level_fields, *preview.suspended])
    season, last = league.open_season, league.last_with_divisions
    return {
        "preview": preview,
        "count": count,
        "season": season,
        "unfinished": list_unfinished(season) if season else [],
        "divisions": [
            [(players[each], preview.places.get(each), level_fields[each]) for each in division]
            for division in preview.divisions
        ],
        "most_divisions": max(len(level_fields) // 2, 1),
        "leavers": [players[each] for each in preview.leavers if each not in preview.suspended],
        "suspended": [players[each] for each in preview.suspended],
        "last_tables": read_divisions(league, last, count) if last else [],
    }
