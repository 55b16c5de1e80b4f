"""Arranging a fixture: offers, acceptance, paper tables and extensions.

An action may name what its user saw: the `opponent`, the agreed `time`, the fixture's `seen`. If that has
changed, it is refused.
"""

from collections.abc import Iterable
from datetime import UTC, datetime

from django.utils.translation import gettext as _

from accounts.models import User
from games.engine import Seat
from piquet_site.core.actions import require_unchanged
from piquet_site.core.digests import digest
from piquet_site.core.errors import Conflict, Forbidden, Refusal
from piquet_site.core.tags import moment
from tournaments.leagues.domain import events as e
from tournaments.leagues.domain import schedule
from tournaments.leagues.domain.fixtures import Fixture
from tournaments.leagues.domain.state import LeagueState
from tournaments.services.organising import keep_reason
from tournaments.services.rounds import begin_match, find_match

from . import divisions, notices
from .advance import lock_as_organiser, lock_league, move_on
from .deadlines import begin_fixture, require_slow_fit
from .notes import set_note
from .queries import find_fixture

MOST_TIMES = 5
LONGEST_EXTENSION = 366 * schedule.DAY


def make_offer(
    league_id: str,
    fixture_id: str,
    *,
    by: User,
    times: Iterable[datetime] = (),
    paper: bool = False,
    slow: bool = False,
    note: str = "",
    opponent: str = "",
) -> None:
    """Offer times, online or on `paper`, or a `slow` game, or both. It replaces the player's earlier offer."""
    with lock_league(league_id, by) as writer:
        fixture, seat = _find_own_fixture(writer.state, fixture_id, by, opponent)
        _require_unarranged(fixture)
        if divisions.has_play(divisions.load_match(fixture)[1]):
            raise Conflict("begun", _("This match has begun."))
        chosen = sorted(set(times))
        if not (chosen or slow) or len(chosen) > MOST_TIMES:
            raise Refusal("bad-offer", _("Offer from 1 to %d times, or a slow game.") % MOST_TIMES)
        for time in chosen:
            check_time(fixture, time, writer.now)
        if slow:
            require_slow_fit(writer, fixture)
        offer = e.Offer(tuple(time.astimezone(UTC) for time in chosen), paper and bool(chosen), slow)
        set_note(league_id, fixture, seat, note)
        if offer != fixture.offers[seat]:
            writer.append(e.Offered(fixture.id, seat, offer, bool(divisions.find_unreachable(fixture))))
            notices.tell(writer, fixture, "offer", to=[1 - seat])


def check_time(fixture: Fixture, time: datetime, now: datetime) -> None:
    if time <= now:
        raise Refusal("time-past", _("That time has passed."))
    if time > fixture.closes_at:
        raise Refusal("time-too-late", _("The match must start by %s.") % moment(fixture.closes_at))


def accept_offer(
    league_id: str,
    fixture_id: str,
    time: datetime | None,
    *,
    by: User,
    paper: bool | None = None,
    opponent: str = "",
) -> None:
    """Take one of the opponent's times; or with None the slow game, which begins at once.

    `paper` says whether the player saw that time offered for real cards.
    """
    with lock_league(league_id, by) as writer:
        fixture, seat = _find_own_fixture(writer.state, fixture_id, by, opponent)
        if (agreed := fixture.agreed) and time == (None if agreed.way == "slow" else agreed.starts_at):
            if time:
                _require_way(agreed.way == "paper", paper)
            return
        _require_unarranged(fixture)
        offer = fixture.offers[1 - seat]
        if offer is None or not (time in offer.times if time else offer.slow):
            raise Conflict("not-on-offer", _("Your opponent is not offering that now."))
        if time:
            _require_way(offer.paper, paper)
            check_time(fixture, time, writer.now)
        if not divisions.put_off(fixture):
            raise Conflict("begun", _("This match has begun."))
        if time:
            way: e.Way = "paper" if offer.paper else "live"
            writer.append(e.Accepted(fixture.id, seat, way, time.astimezone(UTC)))
            notices.tell(writer, writer.state.fixtures[fixture.id], "agreed", to=[1 - seat])
        else:
            writer.append(e.Accepted(fixture.id, seat, "slow", writer.now))
            begin_fixture(writer, fixture, "slow", actor=writer.actor)
            notices.tell(writer, fixture, "begun-slow")
        move_on(writer)


def back_out(league_id: str, fixture_id: str, *, by: User, time: datetime | None = None) -> None:
    """Give up an agreed time before it comes. The player no longer counts as having offered."""
    with lock_league(league_id, by) as writer:
        fixture, seat = _find_own_fixture(writer.state, fixture_id, by)
        if time and not fixture.agreed:  # It has been called off already.
            return
        if not (agreed := fixture.appointment):
            raise Conflict("no-appointment", _("There is no agreed time still to come."))
        if time not in (None, agreed.starts_at):
            raise Conflict("other-time", _("The agreed time is now %s.") % moment(agreed.starts_at))
        writer.append(e.BackedOut(fixture.id, seat))
        notices.tell(writer, fixture, "backed-out", to=[1 - seat])
        if divisions.has_play(divisions.load_match(fixture)[1]):
            writer.append(e.FixtureBegun(fixture.id, "paper"))
        move_on(writer)


def play_on_paper(league_id: str, fixture_id: str, *, by: User, opponent: str = "") -> str:
    """Open a paper game, and give its id. Until something is written in it, the two may yet agree otherwise."""
    with lock_league(league_id, by) as writer:
        fixture, _seat = _find_own_fixture(writer.state, fixture_id, by, opponent)
        if fixture.is_online:
            raise Conflict("begun", _("This match has begun."))
        if fixture.appointment and fixture.appointment.way == "live":
            raise Conflict("agreed", _("You have agreed to play online. Call that off first."))
        if fixture.appointment:  # The agreed time stands until it comes.
            begin_match(fixture.division, fixture.round, fixture.table, paper=True)
        elif not fixture.begun:
            begin_fixture(writer, fixture, "paper", actor=writer.actor)
        move_on(writer)
        return find_match(divisions.load_match(fixture)[0], fixture.round, fixture.table).games[-1].id


def extend(
    league_id: str, fixture_id: str, until: datetime, *, by: User | None, reason: str, seen: str = ""
) -> None:
    """Give the players longer. If the fixture was forfeited unplayed, they get it back."""
    with lock_as_organiser(league_id, by) as writer:
        fixture = find_fixture(writer.state, fixture_id)
        if until == fixture.closes_at and not fixture.settled:
            return
        require_unchanged(seen, digest_fixture(fixture), _("Look at the fixture again."))
        earliest = writer.now if fixture.settled else max(fixture.closes_at, writer.now)
        if not earliest < until <= earliest + LONGEST_EXTENSION:
            raise Refusal("bad-extension", _("Choose a time within a year after %s.") % moment(earliest))
        until, why = until.astimezone(UTC), keep_reason(reason, by)
        if fixture.settled:
            if not may_extend(writer.state, fixture) or not divisions.put_off(fixture, lifting=why):
                raise Conflict("has-result", _("This fixture has its result."))
            writer.append(e.Reopened(fixture.id, until, afresh=True))
        writer.append(e.Extended(fixture.id, until, why))
        notices.tell(writer, writer.state.fixtures[fixture.id], "new-deadline")
        move_on(writer)


def digest_fixture(fixture: Fixture) -> str:
    """Digest what an organiser must have seen to extend a fixture."""
    return digest(fixture.players, fixture.closes_at.timestamp(), fixture.settled)


def may_extend(league: LeagueState, fixture: Fixture) -> bool:
    """Whether a fixture is open; or went unplayed, in a season that is still open, between players who are still in."""
    if not fixture.settled:
        return True
    t, match = divisions.load_match(fixture)
    if match is None or t.cancelled or league.seasons[fixture.season - 1].closed_at:
        return False
    # On a ladder each player has one open challenge.
    if league.is_ladder and (
        t.finished_at or any(set(each.players) & set(match.players) for each in t.unfinished)
    ):
        return False
    return not (t.withdrawn.intersection(fixture.players) or divisions.has_play(match))


def own_seat(fixture: Fixture, user: User) -> Seat:
    seat = fixture.seat_of(user.player_id)
    if seat is None:
        raise Forbidden("not-your-fixture", _("You are not playing in this fixture."))
    return seat


def _find_own_fixture(
    league: LeagueState, fixture_id: str, by: User, opponent: str = ""
) -> tuple[Fixture, Seat]:
    fixture = find_fixture(league, fixture_id)
    seat = own_seat(fixture, by)
    if opponent not in ("", fixture.players[1 - seat]):
        raise Conflict(
            "other-opponent", _("This round has been paired again, and you have another opponent.")
        )
    if fixture.taken_back:
        raise Conflict("taken-back", _("This round has been taken back."))
    if fixture.settled and not divisions.load_match(fixture)[1]:
        raise Conflict("called-off", _("This match has been called off."))
    if fixture.settled:
        raise Conflict("has-result", _("This fixture has its result."))
    return fixture, seat


def _require_way(is_paper: bool, seen: bool | None) -> None:
    if seen not in (None, is_paper):
        text = _("That time is now for real cards.") if is_paper else _("That time is now for play online.")
        raise Conflict("not-on-offer", text)


def _require_unarranged(fixture: Fixture) -> None:
    if fixture.is_online:
        raise Conflict("begun", _("This match has begun."))
    if fixture.appointment:
        raise Conflict("agreed", _("You have agreed on %s.") % moment(fixture.appointment.starts_at))
