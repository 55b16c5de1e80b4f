"""A league as its events leave it."""

from datetime import date, datetime

from games.eventlog.events import TextRef, Value

from .events import Division
from .fixtures import Fixture
from .plan import LeaguePlan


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
    #: The settings for the next season. Each season keeps its own.
    plan: LeaguePlan
    #: Who is to play in the next season, in the order in which they joined.
    members: tuple[str, ...] = ()
    seasons: tuple[Season, ...] = ()
    fixtures: dict[str, Fixture] = {}

    @property
    def is_ladder(self) -> bool:
        return self.plan.kind == "ladder"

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
