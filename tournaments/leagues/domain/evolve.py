"""What each event does to a league. Pure."""

from datetime import datetime

from msgspec.structs import replace

from games.engine import SEATS
from games.engine.cards import put
from games.eventlog.events import Recorded
from games.eventlog.streams import StreamType

from . import events as e
from .plan import CHANGEABLE_IN_SEASON, LeaguePlan
from .schedule import FAIR_NOTICE, TIME_TO_REPORT
from .state import Fixture, LeagueState, Season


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
        case e.FixtureOpened(division, number, table, players, closes_at):
            season = league.season_of(division).number
            return _with_fixture(league, Fixture(season, division, number, table, players, at, closes_at, at))
        case e.FixtureEvent(fixture):
            return _with_fixture(league, _arrange(league.fixtures[fixture], event, at))
    raise ValueError(f"{event.type} does not belong in a league")


def _arrange(fixture: Fixture, event: e.FixtureEvent, at: datetime) -> Fixture:
    match event:
        case e.Offered(_, seat, offer, unseen):
            in_time = {seat} if at <= fixture.closes_at - FAIR_NOTICE else set()
            offers, willing = put(fixture.offers, seat, offer), fixture.willing | in_time
            return replace(fixture, offers=offers, willing=willing, unseen_offer=unseen)
        case e.Accepted(_, _, way, starts_at):
            closes_at = max(fixture.closes_at, starts_at + TIME_TO_REPORT if way == "paper" else starts_at)
            fixture = replace(_unarranged(fixture), accepted_at=at, unseen_offer=False)
            return replace(fixture, agreed=event, willing=frozenset(SEATS), closes_at=closes_at)
        case e.BackedOut(_, seat):
            return replace(_unarranged(fixture), willing=fixture.willing - {seat})
        case e.FixtureBegun(_, way):
            return replace(fixture, begun=way)
        case e.TimeMissed(_, came, excused):
            willing = fixture.willing if excused else frozenset(() if came is None else [came])
            stood_up = fixture.stood_up if came is None else came
            return replace(_unarranged(fixture), willing=willing, stood_up=stood_up)
        case e.Reminded(_, due_at):
            return replace(fixture, reminded=fixture.reminded | {due_at})
        case e.Extended(_, closes_at) | e.DowntimeCredited(_, closes_at):
            is_credit = isinstance(event, e.DowntimeCredited) and closes_at > fixture.closes_at
            uncredited = (fixture.uncredited or fixture.closes_at) if is_credit else None
            return replace(
                fixture, closes_at=closes_at, credited_until=at, uncredited=uncredited, overdue=False
            )
        case e.FellOverdue():
            return replace(fixture, overdue=True)
        case e.Settled(_, taken_back):
            return replace(fixture, settled=True, taken_back=taken_back)
        case e.Reopened(_, closes_at, afresh, as_arranged):
            fixture = _unarranged(fixture) if afresh and not as_arranged else fixture
            fixture = replace(fixture, begun=None if afresh else fixture.begun or "paper", taken_back=False)
            fixture = replace(fixture, closes_at=closes_at, credited_until=at, uncredited=None)
            return replace(fixture, overdue=False, settled=False)
    raise ValueError(f"{event.type} does not belong in a league")


def _unarranged(fixture: Fixture) -> Fixture:
    return replace(fixture, offers=(None, None), agreed=None, begun=None)


def _change_plan(league: LeagueState, plan: LeaguePlan) -> LeagueState:
    if season := league.open_season:
        now = replace(season.plan, **{name: getattr(plan, name) for name in CHANGEABLE_IN_SEASON})
        league = _with_season(league, replace(season, plan=now))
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
