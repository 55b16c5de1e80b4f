"""A person's part in leagues: for their page, their calendar and their download."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _
from msgspec import to_builtins

from accounts.registries import CalendarEntry
from tournaments.leagues.models import League, OpenFixture
from tournaments.leagues.services.queries import list_leagues, rank_nights, read_points
from tournaments.models import Entry

_MATCH_LENGTH = timedelta(hours=1)


@dataclass(frozen=True)
class Finish:
    """Where somebody came in a closed season. A season of club nights has no `level`."""

    league: League
    season: int
    level: int | None
    rank: int


def list_finishes(player_ids: Sequence[str]) -> list[Finish]:
    """List a person's finishes, the latest first, in a query for each league rather than each season."""
    ranks = dict(
        Entry.objects.filter(player__in=player_ids).exclude(rank=None).values_list("tournament", "rank")
    )
    played = [
        (season.closed_at, row, season)
        for row, league in (list_leagues() if ranks else ())
        for season in league.seasons
        if season.closed_at and ranks.keys() & season.tournaments
    ]
    points = read_points([night for _at, _row, season in played for night in season.nights])
    finishes = []
    for _at, row, season in sorted(played, key=lambda each: each[0], reverse=True):
        for level, division in enumerate(season.divisions, 1):
            if rank := ranks.get(division.tournament):
                finishes.append(Finish(row, season.number, level, rank))
        for line in rank_nights(season, season.nights, points):
            if line.player in player_ids and line.qualified:
                finishes.append(Finish(row, season.number, None, line.rank))
    return finishes


def present_honours(request: HttpRequest, player_ids: Sequence[str]) -> dict[str, Any]:
    return {"finishes": list_finishes(player_ids)}


def list_calendar(player_ids: Sequence[str]) -> Iterator[CalendarEntry]:
    """List open fixtures, each at its agreed time or else at its deadline."""
    for fixture in OpenFixture.objects.of(*player_ids):
        words = {"league": fixture.league, "players": fixture}
        if start := fixture.starts_at:
            title = _("%(league)s: %(players)s") % words
            yield CalendarEntry(fixture.id, title, start, start + _MATCH_LENGTH, fixture.get_absolute_url())
        else:
            title = _("%(league)s: deadline for %(players)s") % words
            yield CalendarEntry(fixture.id, title, fixture.closes_at, url=fixture.get_absolute_url())


def collect(player_ids: Sequence[str]) -> list[dict[str, Any]]:
    finishes, held = list_finishes(player_ids), []
    for row, league in list_leagues(ladders=True):
        part = {
            "member": any(player in league.members for player in player_ids),
            "seasons": [
                {"season": each.season, "division": each.level, "rank": each.rank}
                for each in finishes
                if each.league == row
            ],
            "fixtures": [
                {
                    "season": fixture.season,
                    "round": fixture.round,
                    "closes_at": fixture.closes_at,
                    "offer": to_builtins(fixture.offers[seat]),
                    "agreed_time": fixture.starts_at,
                }
                for fixture in league.fixtures.values()
                for seat, player in enumerate(fixture.players)
                if player in player_ids
            ],
        }
        if any(part.values()):
            held.append({"league": str(row), **part})
    return held
