"""Digests of what a page shows. An action sends one back, and is refused if it no longer matches."""

from piquet_site.core.once import digest
from tournaments.leagues.domain.line_up import LineUp
from tournaments.leagues.domain.plan import LeaguePlan
from tournaments.leagues.domain.state import Fixture, LeagueState


def mark_fixture(fixture: Fixture) -> str:
    return digest(fixture.players, fixture.closes_at.timestamp(), fixture.settled)


def mark_settings(league: LeagueState) -> str:
    return digest(league.title.id, league.plan)


def mark_preview(divisions: LineUp, plan: LeaguePlan) -> str:
    return digest(divisions, plan)
