"""What a league's pages show: a season to anybody, and the league and its next season to organisers."""

from typing import Any

from accounts.models import Player, User
from accounts.players.models import Status
from accounts.players.services import players_by_id
from games.eventlog import store
from tournaments.domain.evolve import TOURNAMENT
from tournaments.leagues.domain.state import LeagueState, Season
from tournaments.leagues.labels import describe_league
from tournaments.leagues.services.queries import list_members, list_unfinished
from tournaments.leagues.services.seasons import Preview
from tournaments.models import Tournament

from .fixtures import view_fixtures
from .tables import find_held_round, read_divisions, read_nights

_RECENT_NIGHTS = 40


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
        .exclude(id__in=[night for each in league.seasons for night in each.nights])
        .exclude(status=Tournament.Status.CANCELLED)[:_RECENT_NIGHTS],
    }


def present_preview(league: LeagueState, preview: Preview, count: int | None) -> dict[str, Any]:
    placed = [player for division in preview.divisions for player in division]
    players = players_by_id([*preview.places, *placed, *preview.suspended])
    season, last = league.open_season, league.last_with_divisions
    return {
        "preview": preview,
        "count": count,
        "season": season,
        "unfinished": list_unfinished(season) if season else [],
        "divisions": [
            [(players[each], preview.places.get(each)) for each in division] for division in preview.divisions
        ],
        "most_divisions": max(len(placed) // 2, 1),
        "leavers": [players[each] for each in preview.leavers if each not in preview.suspended],
        "suspended": [players[each] for each in preview.suspended],
        "last_tables": read_divisions(league, last, count) if last else [],
    }
