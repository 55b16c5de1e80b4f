"""Moving a league on: its fixtures follow the matches of its divisions, and their deadlines are watched."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from msgspec.structs import replace

from accounts.models import User
from accounts.signin.access import require_organiser
from games.engine import Seat
from games.eventlog import store
from piquet_site.core.outbox import Outbox
from tournaments.domain.evolve import TOURNAMENT
from tournaments.domain.ladder import was_missed
from tournaments.domain.matches import Match
from tournaments.domain.standings import find_struck_out
from tournaments.domain.state import TournamentState
from tournaments.leagues.domain import events as e
from tournaments.leagues.domain import schedule
from tournaments.leagues.domain.evolve import LEAGUE
from tournaments.leagues.domain.fixtures import Fixture, name_fixture
from tournaments.leagues.domain.plan import find_window_end, plan_challenges
from tournaments.services.entrants import find_logins

from . import deadlines, divisions, notices
from .writer import LeagueWriter

#: By league, the divisions that have changed since it last followed them.
CHANGED_DIVISIONS = Outbox("leagues")


def advance(league_id: str) -> None:
    """Move a league on, as the sweep does when it is due."""
    with store.write(LEAGUE, league_id) as writer:
        move_on(writer)


@contextmanager
def lock_league(league_id: str, by: User | None) -> Iterator[LeagueWriter]:
    """Lock a league and bring it up to date, so that a service decides on the present. With no user, the system acts.

    A service that changes a fixture's times or a division calls `move_on` itself afterwards.
    """
    with store.write(LEAGUE, league_id, actor=by.player_id if by else "") as writer:
        move_on(writer)
        yield writer


def lock_as_organiser(league_id: str, by: User | None) -> AbstractContextManager[LeagueWriter]:
    if by:
        require_organiser(by)
    return lock_league(league_id, by)


def move_on(writer: LeagueWriter) -> None:
    """Append whatever has become due. It is safe to repeat."""
    _follow_divisions(writer)
    for fixture in writer.state.open_fixtures:
        deadlines.watch(writer, fixture.id)


def _follow_divisions(writer: LeagueWriter) -> None:
    """Compare fixtures with their matches: in the open season, and in any other that a ruling has changed."""
    changes = CHANGED_DIVISIONS.read(writer.state.id)
    season = writer.state.open_season
    current = [division.tournament for division in season.divisions] if season else []
    for division in dict.fromkeys([*current, *changes.values()]):
        t = store.load(TOURNAMENT, division)
        if writer.state.is_ladder:
            t = _follow_ladder(writer, t)
        for fixture in writer.state.open_fixtures:
            if fixture.division == division:
                _call_off_if_gone(writer, t, fixture)
        for match in () if t.cancelled else t.matches:
            _follow_match(writer, t, match)
        if division in changes.values() and t.plan.has_rounds:
            _tell_of_struck_results(writer, t)
    CHANGED_DIVISIONS.clear(changes)


def _follow_ladder(writer: LeagueWriter, t: TournamentState) -> TournamentState:
    """Take a ladder's name and settings, and drop the challenges that have lost a player or their recorded game."""
    if writer.state.title != t.title:
        writer.append(e.Renamed(t.title), actor="")
    if writer.state.plan != (plan := plan_challenges(t.plan)):
        writer.append(e.PlanChanged(plan), actor="")
    for match in () if t.cancelled else t.unfinished:
        is_annulled = match.how == "recorded" and any(game.is_annulled for game in match.games)
        if is_annulled or t.withdrawn.intersection(match.players):
            t = divisions.end_unplayed(t.id, match.key)
    return t


def _call_off_if_gone(writer: LeagueWriter, t: TournamentState, fixture: Fixture) -> None:
    match = t.match_at(fixture.round, fixture.table)
    if fixture.challenger is not None and (t.cancelled or not match):
        writer.append(e.Settled(fixture.id), actor="")
        notices.tell(writer, fixture, "called-off")
    elif t.cancelled or (t.ended_early and not match):
        writer.append(e.Settled(fixture.id), actor="")
        notices.tell(writer, fixture, "cancelled")
    # The round may be out again already, with other players or without the game that had been made.
    elif not match or match.players != fixture.players or (fixture.begun and not match.arranged):
        writer.append(e.Settled(fixture.id, taken_back=True), actor="")
        notices.tell(writer, fixture, "time-taken-back" if fixture.agreed else "taken-back")


def _follow_match(writer: LeagueWriter, t: TournamentState, match: Match) -> None:
    fixture_id, decided = name_fixture(t.id, *match.key), t.result_of(match) is not None
    fixture = writer.state.fixtures.get(fixture_id)
    if fixture is None or fixture.players != match.players:
        fixture = _open_fixture(writer, t, match)
    if decided == fixture.settled:
        return
    if not decided:
        _reopen(writer, fixture)
    elif not (was_missed(match) and _put_off_missed(writer, fixture, match.counted[0].winner)):
        if writer.state.is_ladder and was_missed(match):
            divisions.forfeit_missed(fixture)
        writer.append(e.Settled(fixture_id), actor="")
        _tell_settled(writer, t, match, fixture)


def _open_fixture(writer: LeagueWriter, t: TournamentState, match: Match) -> Fixture:
    closes_at = find_window_end(t, t.rounds[match.round - 1], writer.state.season_of(t.id).plan)
    opened = e.FixtureOpened(t.id, *match.key, match.players, closes_at)
    if challenger := t.rungs.challengers.get(match.round):
        unseen = match.how == "recorded" or len(find_logins(match.players)) < len(match.players)
        opened = replace(opened, challenger=match.players.index(challenger), unseen=unseen)
    writer.append(opened, actor="")
    fixture = writer.state.fixtures[name_fixture(t.id, *match.key)]
    if match.how == "recorded":  # Its game asks for its own confirmation.
        writer.append(e.FixtureBegun(fixture.id, "paper"), actor="")
    elif not t.result_of(match):
        notices.tell_opened(writer, fixture)
    return writer.state.fixtures[fixture.id]


def _put_off_missed(writer: LeagueWriter, fixture: Fixture, came: Seat | None) -> bool:
    """Have a match that did not start arranged again. Past its deadline the absence stands, unless excused."""
    excused, in_time = schedule.had_short_notice(fixture, came, writer.now), writer.now < fixture.closes_at
    if not ((in_time or excused) and divisions.put_off(fixture)):
        return False
    writer.append(e.TimeMissed(fixture.id, None if excused else came, excused), actor="")
    if in_time:
        notices.tell(writer, fixture, "missed")
    elif fixture.overdue:  # The deadline passed while its game was on the table.
        notices.tell_overdue(writer, fixture)
    return True


def _reopen(writer: LeagueWriter, fixture: Fixture) -> None:
    # It may be long after its window, and the players must not lose it for that.
    closes_at = max(fixture.closes_at, writer.now + writer.state.plan_of(fixture).window_days * schedule.DAY)
    afresh = divisions.put_off(fixture)
    as_arranged = afresh and schedule.is_still_arranged(fixture, writer.now)
    writer.append(e.Reopened(fixture.id, closes_at, afresh, as_arranged), actor="")
    fixture = writer.state.fixtures[fixture.id]
    notices.tell(writer, fixture, "time-restored" if fixture.appointment else "new-deadline")


def _tell_settled(writer: LeagueWriter, t: TournamentState, match: Match, fixture: Fixture) -> None:
    """Tell the players of a match that they will not now play. A game announces its own result."""
    result = t.result_of(match)
    if result and result.played:
        if fixture.appointment:
            notices.tell(writer, fixture, "decided-early")
    elif t.withdrawn.intersection(match.players):
        staying = [seat for seat, player in enumerate(match.players) if player not in t.withdrawn]
        notices.tell(writer, fixture, "withdrawn", to=staying)
    elif result:
        notices.tell_forfeited(writer, fixture, result.winner)


def _tell_of_struck_results(writer: LeagueWriter, t: TournamentState) -> None:
    struck_out = find_struck_out(t)
    for match in t.matches:
        staying = [seat for seat, player in enumerate(match.players) if player not in struck_out]
        if len(staying) == 1 and match.counted and not match.forfeit and not t.cancelled:
            fixture = writer.state.fixtures[name_fixture(t.id, *match.key)]
            notices.tell(writer, fixture, "struck-out", to=staying, key=f"struck-out:{fixture.id}")
