"""The one repeatable step that moves a league on. It looks at how things stand and appends what is missing."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _
from msgspec.structs import replace

from accounts.models import User
from accounts.signin.access import require_organiser
from games.domain.terms import TimeControl
from games.engine import Seat
from games.eventlog import store
from piquet_site.core import uptime
from piquet_site.core.errors import Conflict
from tournaments.domain.evolve import TOURNAMENT
from tournaments.domain.matches import Match
from tournaments.domain.standings import find_struck_out
from tournaments.domain.state import TournamentState
from tournaments.leagues.domain import events as e
from tournaments.leagues.domain import schedule
from tournaments.leagues.domain.evolve import LEAGUE
from tournaments.leagues.domain.state import Fixture, name_fixture
from tournaments.leagues.models import DivisionChange
from tournaments.services.rounds import begin_match

from . import LeagueWriter, divisions, notices


@contextmanager
def write_league(league_id: str, by: User | None) -> Iterator[LeagueWriter]:
    """How every service writes to an existing league. With no user, the system acts."""
    with store.write(LEAGUE, league_id, actor=by.player_id if by else "") as writer:
        _move_on(writer)
        yield writer
        _move_on(writer)


@contextmanager
def organise(league_id: str, by: User | None) -> Iterator[LeagueWriter]:
    """`write_league`, for what only an organiser may do."""
    if by:
        require_organiser(by)
    with write_league(league_id, by) as writer:
        yield writer


def advance(league_id: str) -> None:
    """What the sweep does for a league that is due."""
    with store.write(LEAGUE, league_id) as writer:
        _move_on(writer)


def begin_fixture(writer: LeagueWriter, fixture: Fixture, way: e.Way, *, actor: str) -> None:
    """Have the division make the match's first game."""
    place = (fixture.division, fixture.round, fixture.table)
    if way == "paper":
        begin_match(*place, paper=True)
    else:
        at_a_time = writer.state.plan_of(fixture).terms.clock, int(schedule.TIME_TO_APPEAR.total_seconds())
        clock, appear_within = require_slow_fit(writer, fixture) if way == "slow" else at_a_time
        begin_match(*place, paper=False, clock=clock, appear_within=appear_within)
    writer.append(e.FixtureBegun(fixture.id, way), actor=actor)


def require_slow_fit(writer: LeagueWriter, fixture: Fixture) -> tuple[TimeControl, int]:
    if fit := schedule.fit_slow_game(fixture.closes_at - writer.now, writer.state.plan_of(fixture).games):
        return fit
    raise Conflict("too-late-for-slow", _("Too little of the window is left for a slow game."))


def _move_on(writer: LeagueWriter) -> None:
    _follow_divisions(writer)
    for fixture_id in [fixture.id for fixture in writer.state.open_fixtures]:
        for watch in (_undo_wrong_clock, _keep_appointment, _watch_window, _remind):
            if not (fixture := writer.state.fixtures[fixture_id]).settled:
                watch(writer, fixture)


def _follow_divisions(writer: LeagueWriter) -> None:
    """Compare fixtures with their matches: in the open season, and in any other that a ruling has changed."""
    # Read first: a change that is noted later may be one that this step does not see.
    changes = dict(DivisionChange.objects.filter(league_id=writer.state.id).values_list("id", "division_id"))
    season = writer.state.open_season
    current = [division.tournament for division in season.divisions] if season else []
    for division in dict.fromkeys([*current, *changes.values()]):
        t = store.load(TOURNAMENT, division)
        for fixture in writer.state.open_fixtures:
            if fixture.division == division:
                _call_off_if_gone(writer, t, fixture)
        for match in () if t.cancelled else t.matches:
            _follow_match(writer, t, match)
        if division in changes.values():
            _tell_of_struck_results(writer, t)
    if changes:
        DivisionChange.objects.filter(id__in=changes).delete()


def _call_off_if_gone(writer: LeagueWriter, t: TournamentState, fixture: Fixture) -> None:
    match = t.match_at(fixture.round, fixture.table)
    if t.cancelled or (t.ended_early and not match):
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
        closes_at = schedule.find_window_end(t, t.rounds[match.round - 1], writer.state.season_of(t.id).plan)
        writer.append(e.FixtureOpened(t.id, *match.key, match.players, closes_at), actor="")
        fixture = writer.state.fixtures[fixture_id]
        if not decided:
            notices.tell(writer, fixture, "opened")
    if decided == fixture.settled:
        return
    if not decided:
        _reopen(writer, fixture)
    elif not (divisions.was_missed(match) and _put_off_missed(writer, fixture, match.counted[0].winner)):
        writer.append(e.Settled(fixture_id), actor="")
        _tell_settled(writer, t, match, fixture)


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
    """A game tells its own players of its result. Here they hear of a match that they will not now play."""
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


def _undo_wrong_clock(writer: LeagueWriter, fixture: Fixture) -> None:
    """Bring back a deadline that was put off by a clock which ran ahead, and has since been set back."""
    if fixture.credited_until - writer.now <= uptime.TOLERANCE:
        return
    closes_at = fixture.closes_at
    if fixture.uncredited and writer.now < fixture.uncredited:
        closes_at = fixture.uncredited
    elif fixture.credited_until == fixture.opened_at:
        t = store.load(TOURNAMENT, fixture.division)
        its_round = replace(t.rounds[fixture.round - 1], published_at=writer.now)
        closes_at = schedule.find_window_end(t, its_round, writer.state.plan_of(fixture))
    if closes_at < fixture.closes_at:
        writer.append(e.DowntimeCredited(fixture.id, closes_at), actor="")
        notices.tell(writer, writer.state.fixtures[fixture.id], "new-deadline")


def _keep_appointment(writer: LeagueWriter, fixture: Fixture) -> None:
    agreed = fixture.appointment
    if agreed is None or not uptime.has_come(agreed.starts_at, writer.now):
        return
    if agreed.way == "live" and writer.now > agreed.starts_at + schedule.TIME_TO_APPEAR:
        # The site was away, and the players will have given up waiting.
        writer.append(e.TimeMissed(fixture.id, None, excused=True), actor="")
        notices.tell(writer, fixture, "missed")
    else:
        # The desk may have opened a paper game meanwhile. It gives way unless something is written in it.
        way: e.Way = "live" if agreed.way == "live" and divisions.put_off(fixture) else "paper"
        begin_fixture(writer, fixture, way, actor="")
        notices.tell(writer, fixture, f"begun-{way}")


def _watch_window(writer: LeagueWriter, fixture: Fixture) -> None:
    if fixture.overdue or not uptime.has_come(fixture.closes_at, writer.now):
        return
    if uptime.confirmed_until() < fixture.closes_at:
        return
    since = max(fixture.credited_until, fixture.closes_at - schedule.LAST_STRETCH)
    if writer.now < (closes_at := fixture.closes_at + uptime.lost_between(since, writer.now)):
        writer.append(e.DowntimeCredited(fixture.id, closes_at), actor="")
        notices.tell(writer, writer.state.fixtures[fixture.id], "new-deadline")
        return
    writer.append(e.FellOverdue(fixture.id), actor="")
    plan = writer.state.plan_of(fixture)
    if fixture.is_online:
        return
    winner = schedule.find_default_winner(fixture, plan)
    waits = schedule.waits_for_organiser(
        fixture, plan, both_can_sign_in=not divisions.find_unreachable(fixture)
    )
    if not waits and divisions.forfeit_unplayed(fixture, winner):
        writer.append(e.Settled(fixture.id), actor="")
        notices.tell_forfeited(writer, fixture, winner)
    else:
        notices.tell_overdue(writer, fixture)


def _remind(writer: LeagueWriter, fixture: Fixture) -> None:
    due = schedule.reminder_at(fixture)
    if due is None or not uptime.has_come(due, writer.now):
        return
    # Nobody needs reminding of what they have only just been told.
    just_told = any(
        isinstance(each.event, e.FixtureEvent) and each.event.fixture == fixture.id for each in writer.events
    )
    writer.append(e.Reminded(fixture.id, due), actor="")
    if not just_told:
        notices.remind(writer, fixture)
