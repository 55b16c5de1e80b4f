"""A league as its events leave it. Pure."""

from datetime import date, datetime
from typing import Literal

from games.engine import SEATS, Seat
from games.eventlog.events import TextRef, Value

from .events import Accepted, Division, Offer, Way
from .plan import LeaguePlan

Stage = Literal["unarranged", "offered", "agreed", "playing", "paper", "overdue", "settled"]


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
    #: How far downtime has been counted.
    credited_until: datetime
    #: When the window would have closed but for downtime, if any has been given back.
    uncredited: datetime | None = None
    offers: tuple[Offer | None, Offer | None] = (None, None)
    #: Who has offered or accepted in good time, and not gone back on it.
    willing: frozenset[Seat] = frozenset()
    #: The latest offer was made to somebody who could not sign in.
    unseen_offer: bool = False
    #: Who last came at an agreed time and found nobody there.
    stood_up: Seat | None = None
    agreed: Accepted | None = None
    accepted_at: datetime | None = None
    begun: Way | None = None
    reminded: frozenset[datetime] = frozenset()
    overdue: bool = False
    settled: bool = False
    taken_back: bool = False

    @property
    def id(self) -> str:
        return name_fixture(self.division, self.round, self.table)

    @property
    def is_online(self) -> bool:
        """Whether its games are on the table, where their own clocks see to them."""
        return self.begun in ("live", "slow")

    @property
    def way(self) -> Way | None:
        return self.begun or (self.agreed.way if self.agreed else None)

    @property
    def appointment(self) -> Accepted | None:
        """The agreement whose time is still to come."""
        return None if self.begun else self.agreed

    @property
    def stage(self) -> Stage:
        if self.settled:
            return "settled"
        if self.is_online:
            return "playing"
        if self.overdue:
            return "overdue"
        if self.appointment:
            return "agreed"
        return "offered" if any(self.offers) else "paper" if self.begun else "unarranged"

    def seat_of(self, player_id: str | None) -> Seat | None:
        return next((seat for seat in SEATS if self.players[seat] == player_id), None)


class Season(Value, frozen=True):
    number: int
    plan: LeaguePlan
    first_day: date
    divisions: tuple[Division, ...]
    nights: tuple[str, ...] = ()
    closed_at: datetime | None = None

    @property
    def tournaments(self) -> tuple[str, ...]:
        return (*self.nights, *(division.tournament for division in self.divisions))

    def level_of(self, player_id: str | None) -> int | None:
        """The player's division, counting from 1 at the top."""
        return next((n for n, each in enumerate(self.divisions, 1) if player_id in each.players), None)


class LeagueState(Value, frozen=True):
    id: str
    slug: str
    title: TextRef
    #: That of the next season.
    plan: LeaguePlan
    #: Who is to play in the next season, in the order in which they joined.
    members: tuple[str, ...] = ()
    seasons: tuple[Season, ...] = ()
    fixtures: dict[str, Fixture] = {}

    @property
    def next_season(self) -> int:
        return len(self.seasons) + 1

    @property
    def open_season(self) -> Season | None:
        return self.seasons[-1] if self.seasons and not self.seasons[-1].closed_at else None

    @property
    def last_with_divisions(self) -> Season | None:
        return next((season for season in reversed(self.seasons) if season.divisions), None)

    @property
    def open_fixtures(self) -> list[Fixture]:
        return [fixture for fixture in self.fixtures.values() if not fixture.settled]

    def season_of(self, division: str) -> Season:
        return next(s for s in self.seasons if any(each.tournament == division for each in s.divisions))

    def plan_of(self, fixture: Fixture) -> LeaguePlan:
        return self.seasons[fixture.season - 1].plan
