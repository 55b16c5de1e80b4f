"""Leagues at any stage, made through the real services."""

from datetime import UTC, datetime, timedelta

from django.utils import timezone

from games.eventlog import store
from tournaments.leagues.domain.evolve import LEAGUE
from tournaments.leagues.domain.plan import LeaguePlan
from tournaments.leagues.presenters import tables
from tournaments.leagues.services import advance, organising, seasons
from tournaments.services import results, rounds

from .background import at_most, run_sweeps
from .tournaments import better_seed_wins, new_players, tournament_of

#: A Monday.
START = datetime(2027, 1, 4, 9, tzinfo=UTC)
DAY = timedelta(days=1)


def new_league(players, title="Town League", **plan):
    """Its id. `players` is a number, or users and players."""
    league = organising.create_league(title, LeaguePlan(**plan), by=None)
    field = new_players(players) if isinstance(players, int) else [getattr(p, "player", p) for p in players]
    organising.join(league.id, field, by=None)
    return league.id


def league_of(league_id):
    return store.load(LEAGUE, league_id)


def open_next(league_id, **options):
    """Open the next season today, and with it its first round."""
    number = len(league_of(league_id).seasons) + 1
    seasons.open_season(league_id, number, timezone.localdate(), by=None, **options)
    run_sweeps()
    return league_of(league_id).seasons[-1]


def enter_results(fixtures):
    for fixture in fixtures:
        t = tournament_of(fixture.division)
        match = t.match_at(fixture.round, fixture.table)
        results.enter_result(t.id, *match.key, better_seed_wins(t, match), by=None)


def play_season(league_id, totals=better_seed_wins):
    """Play out the open season at once. By default the better seed wins every match."""
    for division in league_of(league_id).open_season.tournaments:
        for _ in at_most(1000):
            if (t := tournament_of(division)).status == "finished":
                break
            for match in t.unfinished:
                results.enter_result(t.id, *match.key, totals(t, match), by=None)
            if not t.unfinished:
                rounds.start_round(t.id, len(t.rounds) + 1, by=None)
    advance.advance(league_id)


def names_by_division(league_id, number):
    league = league_of(league_id)
    found = tables.read_divisions(league, league.seasons[number - 1])
    return [[place.player.name for place in division.standings.places] for division in found]


class Pair:
    """A league of two, and so of one fixture."""

    def __init__(self, players, **plan):
        self.league_id = new_league(players, **plan)
        open_next(self.league_id)
        (fixture_id,) = league_of(self.league_id).fixtures
        self.ids = (self.league_id, fixture_id)
        self.url = f"/leagues/town-league/fixtures/{fixture_id}/"

    @property
    def fixture(self):
        return league_of(self.league_id).fixtures[self.ids[1]]
