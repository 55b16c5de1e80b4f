"""Fixtures as pages and the API show them."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.urls import reverse
from django.utils import timezone

from accounts.models import Player, User
from accounts.players.services import players_by_id
from games.engine import Seat
from games.eventlog import store
from tournaments.domain.evolve import TOURNAMENT
from tournaments.domain.matches import Match, MatchResult
from tournaments.domain.state import TournamentState
from tournaments.leagues.domain import schedule
from tournaments.leagues.domain.events import Offer
from tournaments.leagues.domain.fixtures import Fixture
from tournaments.leagues.domain.state import LeagueState
from tournaments.leagues.models import STAGES
from tournaments.leagues.services.fixtures import digest_fixture
from tournaments.presenters.scores import show_score


@dataclass(frozen=True)
class FixtureView:
    """A fixture as one reader may see it."""

    league: LeagueState
    fixture: Fixture
    players: tuple[Player, Player]
    division: TournamentState
    reader: User | None

    @property
    def match(self) -> Match | None:
        """None while its round is taken back."""
        return self.division.match_at(self.fixture.round, self.fixture.table)

    @property
    def result(self) -> MatchResult | None:
        return self.division.result_of(self.match) if self.match else None

    @property
    def score(self) -> str:
        return show_score(self.division, self.match) if self.match else ""

    @property
    def seat(self) -> Seat | None:
        return self.fixture.seat_of(self.reader.player_id if self.reader else None)

    @property
    def level(self) -> int:
        return self.league.seasons[self.fixture.season - 1].tournaments.index(self.fixture.division) + 1

    @property
    def is_on_hold(self) -> bool:
        """Whether its round has been taken back, and may yet be published again."""
        t = self.division
        return (
            self.fixture.taken_back and t.status in ("open", "running") and len(t.rounds) < self.fixture.round
        )

    @property
    def offers(self) -> tuple[Offer | None, Offer | None]:
        """The offers, which only the two players and organisers may see."""
        may_see = self.seat is not None or (self.reader and self.reader.is_organiser)
        return self.fixture.offers if may_see else (None, None)

    @property
    def offers_made(self) -> list[tuple[Player, Offer]]:
        return [(player, offer) for player, offer in zip(self.players, self.offers, strict=True) if offer]

    @property
    def seen(self) -> str:
        return digest_fixture(self.fixture)

    @property
    def current(self) -> Fixture:
        """The fixture without its lapsed offers. `offers` keeps them, for an organiser who must decide it."""
        return schedule.drop_lapsed_offers(self.fixture, self.league.plan_of(self.fixture), timezone.now())

    @property
    def stage_name(self) -> str:
        return str(STAGES[self.current.stage])

    @property
    def winner(self) -> Player | None:
        return None if self.result is None or self.result.winner is None else self.players[self.result.winner]

    @property
    def default_winner(self) -> Player | None:
        seat = schedule.find_default_winner(self.fixture, self.league.plan_of(self.fixture))
        return None if seat is None else self.players[seat]

    @property
    def game_ids(self) -> list[str]:
        return [game.id for game in self.match.games] if self.match else []

    def get_absolute_url(self) -> str:
        return reverse("fixture", args=[self.league.slug, self.fixture.id])


def view_fixtures(league: LeagueState, fixtures: Sequence[Fixture], reader: User | None) -> list[FixtureView]:
    """Present fixtures, in one query for the players and one for each division."""
    players = players_by_id(player for fixture in fixtures for player in fixture.players)
    divisions = {each: store.load(TOURNAMENT, each) for each in {fixture.division for fixture in fixtures}}
    views = []
    for fixture in fixtures:
        (first, second), t = fixture.players, divisions[fixture.division]
        views.append(FixtureView(league, fixture, (players[first], players[second]), t, reader))
    return views
