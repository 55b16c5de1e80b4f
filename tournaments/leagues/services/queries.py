"""Reads that both services and presenters need."""

from collections.abc import Iterable
from functools import partial

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.players.models import Status
from accounts.players.services import players_by_id
from games.eventlog import store
from piquet_site.core.errors import NotFound
from tournaments.domain.evolve import TOURNAMENT
from tournaments.domain.state import TournamentState
from tournaments.leagues.domain.evolve import LEAGUE
from tournaments.leagues.domain.fixtures import Fixture
from tournaments.leagues.domain.nights import NightEntry, NightPoints, count_points
from tournaments.leagues.domain.state import LeagueState, Season
from tournaments.leagues.models import League
from tournaments.models import Entry, Tournament
from tournaments.standings import SeasonRow, rank_season


def find_league_id(slug: str) -> str:
    return get_object_or_404(League, slug=slug).id


def find_league(**lookup: str) -> tuple[League, LeagueState]:
    """Find a league's row and state, by `slug` or `id`."""
    row = get_object_or_404(League, **lookup)
    return row, store.load(LEAGUE, row.id)


def find_fixtures_of(**lookup: str) -> tuple[League, LeagueState]:
    """Find a league as `find_league` does, or a ladder's challenges."""
    row = get_object_or_404(League.with_ladders, **lookup)
    return row, store.load(LEAGUE, row.id)


def list_leagues(*, ladders: bool = False) -> list[tuple[League, LeagueState]]:
    rows = League.with_ladders if ladders else League.objects
    return [(row, store.load(LEAGUE, row.id)) for row in rows.all()]


def is_member(player_id: str) -> bool:
    """Whether the player has a place in any league's next season."""
    return any(player_id in league.members for _row, league in list_leagues())


def is_arranged_ladder(t: TournamentState) -> bool:
    """Whether this is a ladder whose challenges have fixtures. One that came from a file has none."""
    return bool(t.rungs.challengers) and League.with_ladders.filter(id=t.id).exists()


def list_all_members() -> list[str]:
    return [member for _row, league in list_leagues() for member in league.members]


def name_leagues_counting(tournament_ids: Iterable[str]) -> list[str]:
    """Name the leagues that count any of these tournaments as a night."""
    keys = set(tournament_ids)
    return [
        str(row) for row, league in list_leagues() if any(keys.intersection(s.nights) for s in league.seasons)
    ]


def find_fixture(league: LeagueState, fixture_id: str) -> Fixture:
    if fixture_id not in league.fixtures:
        raise NotFound("no-such-fixture", _("There is no such fixture in this league."))
    return league.fixtures[fixture_id]


def find_season(league: LeagueState, number: int) -> Season:
    if not 1 <= number <= len(league.seasons):
        raise NotFound("no-such-season", _("This league has no such season."))
    return league.seasons[number - 1]


def list_unfinished(season: Season) -> list[Tournament]:
    """List the divisions or nights that keep a season from closing."""
    unfinished = Tournament.objects.filter(id__in=season.tournaments, status__in=["open", "running"])
    return list(unfinished.order_by("date", "slug"))


def list_members(league: LeagueState, status: Status = Status.MEMBER) -> list[Player]:
    """List next season's players by name. Only those with this `status` in the club are included."""
    mains = {player.main_id for player in players_by_id(league.members).values()}
    return list(Player.objects.filter(id__in=mains, status=status))


def read_points(nights: Iterable[str]) -> NightPoints:
    """Read the points of those nights that have finished."""
    entries = Entry.objects.filter(
        tournament_id__in=nights, tournament__status=Tournament.Status.FINISHED
    ).values_list(
        "tournament", "status", "points", "player", "player__merged_into", "player__name_key", "player__bot"
    )
    return count_points(map(NightEntry._make, entries), partial(store.load, TOURNAMENT))


def rank_nights(season: Season, nights: Iterable[str], points: NightPoints) -> tuple[SeasonRow, ...]:
    plan, results = season.plan, [points.get(night, {}) for night in nights]
    return rank_season(results, plan.method, best=plan.best, min_nights=plan.min_nights)
