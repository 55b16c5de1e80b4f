"""Fixtures as pages and the API show them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import tzinfo
from functools import cached_property
from typing import Any

from django.urls import reverse
from django.utils import timezone

from accounts.models import Player, User
from accounts.players.services import players_by_id
from games.engine import Seat
from games.eventlog import store
from games.labels.terms import describe_clock, describe_terms
from tournaments.domain.evolve import TOURNAMENT
from tournaments.domain.matches import Match, MatchResult
from tournaments.domain.state import TournamentState
from tournaments.leagues.domain import schedule
from tournaments.leagues.domain.events import Offer
from tournaments.leagues.domain.evolve import LEAGUE
from tournaments.leagues.domain.fixtures import FAIR_NOTICE, Fixture
from tournaments.leagues.domain.state import LeagueState
from tournaments.leagues.models import STAGES, OpenFixture
from tournaments.leagues.services import divisions
from tournaments.leagues.services.fixtures import digest_fixture, may_extend
from tournaments.leagues.services.notes import read_notes
from tournaments.presenters.scores import show_score
from tournaments.services.entrants import find_logins


@dataclass(frozen=True)
class FixtureView:
    """A fixture as one reader may see it."""

    league: LeagueState
    fixture: Fixture
    players: list[Player]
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
        fixture, t = self.fixture, self.division
        return fixture.taken_back and t.status in ("open", "running") and len(t.rounds) < fixture.round

    @property
    def offers(self) -> tuple[Offer | None, Offer | None]:
        """The offers, which only the two players and organisers may see."""
        may_see = self.seat is not None or (self.reader and self.reader.is_organiser)
        return self.fixture.offers if may_see else (None, None)

    @cached_property
    def notes(self) -> tuple[str, str]:
        return ("", "") if self.fixture.settled else read_notes(self.fixture, self.seat)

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
    def challenger(self) -> Player | None:
        return None if self.fixture.challenger is None else self.players[self.fixture.challenger]

    @property
    def home_url(self) -> str:
        """The page of its season, or of its ladder."""
        if self.league.is_ladder:
            return reverse("tournament", args=[self.division.slug])
        return reverse("season", args=[self.league.slug, self.fixture.season])

    @property
    def game_ids(self) -> list[str]:
        return [game.id for game in self.match.games] if self.match else []

    def get_absolute_url(self) -> str:
        return reverse("fixture", args=[self.league.slug, self.fixture.id])


def view_fixtures(league: LeagueState, fixtures: Sequence[Fixture], reader: User | None) -> list[FixtureView]:
    """Present fixtures, in one query for the players and one for each division."""
    players = players_by_id(player for fixture in fixtures for player in fixture.players)
    states = {each: store.load(TOURNAMENT, each) for each in {fixture.division for fixture in fixtures}}
    return [
        FixtureView(league, each, [players[player] for player in each.players], states[each.division], reader)
        for each in fixtures
    ]


def present_fixture(league: LeagueState, fixture: Fixture, reader: User | None) -> dict[str, Any]:
    """Give what a fixture's pages show."""
    (view,), plan = view_fixtures(league, [fixture], reader), league.plan_of(fixture)
    unreachable, winner = divisions.find_unreachable(fixture), schedule.find_default_winner(fixture, plan)
    return {
        "view": view,
        "fixture": fixture,
        "plan": plan,
        "terms": describe_terms(plan.terms),
        "has_play": divisions.has_play(view.match),
        "waits_for_organiser": schedule.waits_for_organiser(fixture, plan, unreachable),
        "unreachable": [view.players[seat] for seat in unreachable],
        "default_winner": None if winner is None else view.players[winner],
        "may_extend": may_extend(league, fixture),
    }


def present_arranging(view: FixtureView, seat: Seat, club_zone: tzinfo) -> dict[str, Any]:
    """Give what one of the two players needs to arrange the fixture."""
    fixture, now, opponent = view.fixture, timezone.now(), view.players[1 - seat]
    offers, zone = view.current.offers, opponent.zone or club_zone
    slow = schedule.fit_slow_game(fixture.closes_at - now, view.league.plan_of(fixture).games)
    return {
        "opponent": opponent,
        "other_zone": None if str(zone) == timezone.get_current_timezone_name() else zone,
        "mine": offers[seat],
        "theirs": offers[1 - seat],
        "my_note": view.notes[seat],
        "their_note": view.notes[1 - seat],
        "slow_clock": slow and describe_clock(slow[0]),
        "offer_by": offer_by if now < (offer_by := fixture.closes_at - FAIR_NOTICE) else None,
    }


def list_own_fixtures(user: User, league_id: str = "") -> list[dict[str, Any]]:
    """List a player's open fixtures, each with their next step: in one league, or in all."""
    rows = [row for row in OpenFixture.objects.of(user.player_id) if league_id in ("", row.league_id)]
    leagues = {each: store.load(LEAGUE, each) for each in {row.league_id for row in rows}}
    opponents = [row.second if row.first_id == user.player_id else row.first for row in rows]
    reachable = find_logins(opponent.id for opponent in opponents) if rows else set()
    mine = []
    for row, opponent in zip(rows, opponents, strict=True):
        league = leagues[row.league_id]
        fixture = league.fixtures[row.id]
        fixture = schedule.drop_lapsed_offers(fixture, league.plan_of(fixture), timezone.now())
        theirs = fixture.offers[0 if opponent.id == row.first_id else 1]
        mine.append(
            {
                "fixture": row,
                "opponent": opponent,
                "stage_name": STAGES[fixture.stage],
                "to_answer": fixture.stage == "offered" and theirs is not None,
                "to_offer": fixture.stage == "unarranged" and opponent.id in reachable,
            }
        )
    return mine
