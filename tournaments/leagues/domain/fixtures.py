"""A fixture, and what each step of arranging it does. Nothing here depends on how it was paired."""

from datetime import datetime, timedelta
from typing import Literal

from msgspec.structs import replace

from games.engine import SEATS, Seat
from games.engine.cards import put
from games.eventlog.events import Value

from . import events as e

#: An offer made closer to the deadline can be accepted, but earns no forfeit: the opponent might never see it.
FAIR_NOTICE = timedelta(days=1)
#: After an agreed time for real cards, the players have at least this long to report the result.
TIME_TO_REPORT = timedelta(days=1)

FixtureStage = Literal["unarranged", "offered", "agreed", "playing", "paper", "overdue", "settled"]


def name_fixture(division: str, round_number: int, table: int) -> str:
    return f"{division}-{round_number}-{table}"


class Fixture(Value, frozen=True):
    """A division's match, and what its players have done to arrange it. Its seats are those of the match."""

    season: int
    division: str
    round: int
    table: int
    players: tuple[str, str]
    opened_at: datetime
    closes_at: datetime
    #: Downtime before this moment has been dealt with.
    credited_until: datetime
    #: On a ladder, who made the challenge.
    challenger: Seat | None = None
    #: When the window would have closed but for downtime, if any has been given back.
    uncredited: datetime | None = None
    offers: tuple[e.Offer | None, e.Offer | None] = (None, None)
    #: Who has offered or accepted in good time, and not gone back on it.
    willing: frozenset[Seat] = frozenset()
    #: The latest offer was made to somebody who could not sign in.
    unseen_offer: bool = False
    #: Who last came at an agreed time and found nobody there.
    stood_up: Seat | None = None
    agreed: e.Accepted | None = None
    accepted_at: datetime | None = None
    #: How it is being played, once its first game has been made.
    begun: e.Way | None = None
    reminded: frozenset[datetime] = frozenset()
    overdue: bool = False
    settled: bool = False
    taken_back: bool = False

    @property
    def id(self) -> str:
        return name_fixture(self.division, self.round, self.table)

    @property
    def is_online(self) -> bool:
        """Whether its games have been made online, where their own clocks apply."""
        return self.begun in ("live", "slow")

    @property
    def way(self) -> e.Way | None:
        return self.begun or (self.agreed.way if self.agreed else None)

    @property
    def appointment(self) -> e.Accepted | None:
        """The agreement whose time is still to come."""
        return None if self.begun else self.agreed

    @property
    def stage(self) -> FixtureStage:
        if self.settled:
            return "settled"
        if self.is_online:
            return "playing"
        if self.overdue:
            return "overdue"
        if self.appointment:
            return "agreed"
        return "offered" if any(self.offers) else "paper" if self.begun else "unarranged"

    @property
    def starts_at(self) -> datetime | None:
        return self.agreed.starts_at if self.agreed else None

    def seat_of(self, player_id: str | None) -> Seat | None:
        return next((seat for seat in SEATS if self.players[seat] == player_id), None)


def evolve_fixture(fixture: Fixture, event: e.FixtureEvent, at: datetime) -> Fixture:
    match event:
        case e.Offered(_, seat, offer, unseen):
            in_time = {seat} if at <= fixture.closes_at - FAIR_NOTICE else set()
            offers, willing = put(fixture.offers, seat, offer), fixture.willing | in_time
            return replace(fixture, offers=offers, willing=willing, unseen_offer=unseen)
        case e.Accepted(_, _, way, starts_at):
            closes_at = max(fixture.closes_at, starts_at + TIME_TO_REPORT if way == "paper" else starts_at)
            fixture = replace(_clear_arrangement(fixture), accepted_at=at, unseen_offer=False)
            return replace(fixture, agreed=event, willing=frozenset(SEATS), closes_at=closes_at)
        case e.BackedOut(_, seat):
            return replace(_clear_arrangement(fixture), willing=fixture.willing - {seat})
        case e.FixtureBegun(_, way):
            return replace(fixture, begun=way)
        case e.TimeMissed(_, came, excused):
            willing = fixture.willing if excused else frozenset(() if came is None else [came])
            stood_up = fixture.stood_up if came is None else came
            return replace(_clear_arrangement(fixture), willing=willing, stood_up=stood_up)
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
            fixture = _clear_arrangement(fixture) if afresh and not as_arranged else fixture
            fixture = replace(fixture, begun=None if afresh else fixture.begun or "paper", taken_back=False)
            fixture = replace(fixture, closes_at=closes_at, credited_until=at, uncredited=None)
            return replace(fixture, overdue=False, settled=False)
    raise ValueError(f"{event.type} does not belong in a league")


def _clear_arrangement(fixture: Fixture) -> Fixture:
    return replace(fixture, offers=(None, None), agreed=None, begun=None)
