"""What each event does to a league."""

from msgspec.structs import replace

from games.eventlog.events import Recorded
from games.eventlog.streams import StreamType

from . import events as e
from .fixtures import Fixture, evolve_fixture
from .plan import CHANGEABLE_IN_SEASON, LeaguePlan
from .state import LeagueState, Season


def begin(recorded: Recorded) -> LeagueState:
    created = recorded.event
    if not isinstance(created, e.Created):
        raise ValueError("a league must begin by being created")
    return LeagueState(recorded.stream_id, created.slug, created.title, created.plan)


def evolve(league: LeagueState, recorded: Recorded) -> LeagueState:
    at = recorded.at
    match event := recorded.event:
        case e.Renamed(title):
            return replace(league, title=title)
        case e.PlanChanged(plan):
            return _change_plan(league, plan)
        case e.Joined(player):
            return replace(league, members=(*league.members, player))
        case e.Left(player):
            return replace(league, members=tuple(each for each in league.members if each != player))
        case e.SeasonOpened():
            return _open_season(league, event)
        case e.SeasonClosed():
            return _with_season(league, replace(league.seasons[-1], closed_at=at))
        case e.NightCounted(tournament, counted):
            others = tuple(night for night in league.seasons[-1].nights if night != tournament)
            nights = (*others, tournament) if counted else others
            return _with_season(league, replace(league.seasons[-1], nights=nights))
        case e.FixtureOpened(division, number, table, players, closes_at, challenger, unseen):
            season = league.season_of(division).number
            fixture = Fixture(season, division, number, table, players, at, closes_at, at, challenger)
            return _with_fixture(league, replace(fixture, unseen_offer=unseen))
        case e.FixtureEvent(fixture):
            return _with_fixture(league, evolve_fixture(league.fixtures[fixture], event, at))
    raise ValueError(f"{event.type} does not belong in a league")


def _change_plan(league: LeagueState, plan: LeaguePlan) -> LeagueState:
    if season := league.open_season:
        now = replace(season.plan, **{name: getattr(plan, name) for name in CHANGEABLE_IN_SEASON})
        league = _with_season(league, replace(season, plan=plan if plan.kind == "ladder" else now))
    return replace(league, plan=plan)


def _open_season(league: LeagueState, event: e.SeasonOpened) -> LeagueState:
    if league.open_season or event.season != league.next_season:
        raise ValueError(f"season {event.season} is out of order")
    season = Season(event.season, league.plan, event.first_day, event.divisions)
    placed = tuple(player for division in event.divisions for player in division.players)
    return replace(league, seasons=(*league.seasons, season), members=placed or league.members)


def _with_season(league: LeagueState, last: Season) -> LeagueState:
    return replace(league, seasons=(*league.seasons[:-1], last))


def _with_fixture(league: LeagueState, fixture: Fixture) -> LeagueState:
    return replace(league, fixtures=league.fixtures | {fixture.id: fixture})


LEAGUE = StreamType("league", begin, evolve)
