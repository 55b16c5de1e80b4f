"""Leagues as a kind of stream in the log."""

from games.eventlog.projections import Projection, Rows
from games.eventlog.store import Change, Kind, Writer
from piquet_base import live

from . import agenda
from .effects import begin, evolve
from .models import League, OpenFixture
from .state import LeagueState

LeagueWriter = Writer[LeagueState]


def _league_rows(league: LeagueState) -> Rows:
    row = {
        "slug": league.slug,
        "title_id": league.title.id,
        "kind": (league.open_season or league).plan.kind,
        "season": len(league.seasons),
        "in_season": league.open_season is not None,
        "members": len(league.members),
        "due_at": agenda.due_at(league),
    }
    return {league.id: row}


def _fixture_rows(league: LeagueState) -> Rows:
    return {
        fixture.id: {
            "league_id": league.id,
            "round": fixture.round,
            "first_id": fixture.players[0],
            "second_id": fixture.players[1],
            "stage": fixture.stage,
            "starts_at": fixture.agreed.starts_at if fixture.agreed else None,
            "closes_at": fixture.closes_at,
        }
        for fixture in league.open_fixtures
    }


def _topics(change: Change[LeagueState]) -> list[str]:
    before = change.before.fixtures if change.before else {}
    changed = (fixture for key, fixture in change.after.fixtures.items() if before.get(key) is not fixture)
    return [live.player_topic(player) for fixture in changed for player in fixture.players]


LEAGUE = Kind(
    "league",
    begin,
    evolve,
    [Projection(League, "id", _league_rows), Projection(OpenFixture, "league_id", _fixture_rows)],
    topics=_topics,
)
