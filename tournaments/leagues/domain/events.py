"""What can happen in a league. Results are not here: they belong to its divisions and nights."""

from datetime import date, datetime
from typing import Literal

from games.engine import Seat
from games.eventlog.events import Event, TextRef, Value, event

from .plan import LeaguePlan

#: Online at a set time, online with a bank of time that lasts for days, or with real cards.
Way = Literal["live", "slow", "paper"]


@event("league.created")
class Created(Event, frozen=True):
    slug: str
    title: TextRef
    plan: LeaguePlan


@event("league.renamed")
class Renamed(Event, frozen=True):
    title: TextRef


@event("league.plan_changed")
class PlanChanged(Event, frozen=True):
    plan: LeaguePlan


@event("league.joined")
class Joined(Event, frozen=True):
    """The player is to have a place in the next season."""

    player: str


@event("league.left")
class Left(Event, frozen=True):
    player: str


class Division(Value, frozen=True):
    tournament: str
    players: tuple[str, ...]


@event("league.season_opened")
class SeasonOpened(Event, frozen=True):
    """A season begins, with its divisions in order from the top. A season of club nights has none."""

    season: int
    first_day: date
    divisions: tuple[Division, ...]


@event("league.season_closed")
class SeasonClosed(Event, frozen=True):
    season: int


@event("league.night_counted")
class NightCounted(Event, frozen=True):
    """A tournament is added to the open season, or taken out again."""

    tournament: str
    counted: bool


@event("league.fixture_opened")
class FixtureOpened(Event, frozen=True):
    """A division has published a match."""

    division: str
    round: int
    table: int
    players: tuple[str, str]
    closes_at: datetime
    #: On a ladder, who made the challenge. It is `unseen` if that earns no forfeit, as when the other cannot sign in.
    challenger: Seat | None = None
    unseen: bool = False


class FixtureEvent(Event, frozen=True):
    fixture: str


class Offer(Value, frozen=True):
    """Times at which a player could play, online or on `paper`; and whether a `slow` game would do."""

    times: tuple[datetime, ...] = ()
    paper: bool = False
    slow: bool = False


@event("league.offered")
class Offered(FixtureEvent, frozen=True):
    """A player's offer, which replaces their earlier one. It is `unseen` if the opponent could not sign in."""

    seat: Seat
    offer: Offer
    unseen: bool = False


@event("league.accepted")
class Accepted(FixtureEvent, frozen=True):
    seat: Seat
    way: Way
    starts_at: datetime


@event("league.backed_out")
class BackedOut(FixtureEvent, frozen=True):
    """A player cannot keep the agreed time after all."""

    seat: Seat


@event("league.fixture_begun")
class FixtureBegun(FixtureEvent, frozen=True):
    way: Way


@event("league.time_missed")
class TimeMissed(FixtureEvent, frozen=True):
    """The match did not start, and is to be arranged again. It is `excused` if the site was down, or notice short."""

    came: Seat | None
    excused: bool = False


@event("league.reminded")
class Reminded(FixtureEvent, frozen=True):
    due_at: datetime


@event("league.fixture_extended")
class Extended(FixtureEvent, frozen=True):
    closes_at: datetime
    reason: TextRef


@event("league.downtime_credited")
class DowntimeCredited(FixtureEvent, frozen=True):
    """The deadline moves: later to make up for downtime, or back again if the clock had only run ahead."""

    closes_at: datetime


@event("league.fixture_overdue")
class FellOverdue(FixtureEvent, frozen=True):
    pass


@event("league.fixture_settled")
class Settled(FixtureEvent, frozen=True):
    """The match has a result, or is called off. If its round was `taken_back`, it may be published again."""

    taken_back: bool = False


@event("league.fixture_reopened")
class Reopened(FixtureEvent, frozen=True):
    """The match needs a result again. It starts `afresh` if nothing of it has been played."""

    closes_at: datetime
    afresh: bool
    #: Its agreed time, or its offers, still stand.
    as_arranged: bool = False
