"""What happens to an open fixture as time passes: reminders, its agreed time and its deadline."""

from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.domain.terms import TimeControl
from piquet_site.core import uptime
from piquet_site.core.errors import Conflict
from tournaments.leagues.domain import events as e
from tournaments.leagues.domain import schedule
from tournaments.leagues.domain.fixtures import Fixture
from tournaments.leagues.domain.plan import find_window_end
from tournaments.services.rounds import begin_match

from . import divisions, notices
from .writer import LeagueWriter


def watch(writer: LeagueWriter, fixture_id: str) -> None:
    """Do whatever has become due for one fixture."""
    for step in (_undo_wrong_clock, _begin_at_agreed_time, _enforce_deadline, _remind):
        if not (fixture := writer.state.fixtures[fixture_id]).settled:
            step(writer, fixture)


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
    raise Conflict("too-late-for-slow", _("The deadline is too near for a slow game."))


def _undo_wrong_clock(writer: LeagueWriter, fixture: Fixture) -> None:
    """Bring back a deadline that was put off by a clock which ran ahead, and has since been set back."""
    if fixture.credited_until - writer.now <= uptime.TOLERANCE:
        return
    closes_at = fixture.closes_at
    if fixture.uncredited and writer.now < fixture.uncredited:
        closes_at = fixture.uncredited
    elif fixture.credited_until == fixture.opened_at:
        t = divisions.load_match(fixture)[0]
        its_round = replace(t.rounds[fixture.round - 1], published_at=writer.now)
        closes_at = find_window_end(t, its_round, writer.state.plan_of(fixture))
    if closes_at < fixture.closes_at:
        writer.append(e.DowntimeCredited(fixture.id, closes_at), actor="")
        notices.tell(writer, writer.state.fixtures[fixture.id], "new-deadline")


def _begin_at_agreed_time(writer: LeagueWriter, fixture: Fixture) -> None:
    agreed = fixture.appointment
    if agreed is None or not uptime.has_come(agreed.starts_at, writer.now):
        return
    if agreed.way == "live" and writer.now > agreed.starts_at + schedule.TIME_TO_APPEAR:
        # The site was down, and the players will have given up waiting.
        writer.append(e.TimeMissed(fixture.id, None, excused=True), actor="")
        notices.tell(writer, fixture, "missed")
    else:
        # The desk may have opened a paper game meanwhile. It gives way unless something is written in it.
        way: e.Way = "live" if agreed.way == "live" and divisions.put_off(fixture) else "paper"
        begin_fixture(writer, fixture, way, actor="")
        notices.tell(writer, fixture, f"begun-{way}")


def _enforce_deadline(writer: LeagueWriter, fixture: Fixture) -> None:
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
    waits = schedule.waits_for_organiser(fixture, plan, divisions.find_unreachable(fixture))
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
        notices.tell(writer, fixture, "time-near" if fixture.appointment else "deadline-near")
