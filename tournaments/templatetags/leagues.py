from typing import Any

from django import template
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.eventlog import store
from tournaments.domain.state import TournamentState
from tournaments.leagues.domain.evolve import LEAGUE
from tournaments.leagues.domain.schedule import drop_lapsed_offers
from tournaments.leagues.models import STAGES, League, OpenFixture
from tournaments.leagues.services.divisions import find_logins
from tournaments.services.labels import show_number, show_points

register = template.Library()
register.filter("number", show_number)
register.filter("points", show_points)


@register.simple_tag
def fixtures_of(user: User, league_id: str = "") -> list[dict[str, Any]]:
    rows = [row for row in OpenFixture.objects.of(user.player_id) if league_id in ("", row.league_id)]
    leagues = {each: store.load(LEAGUE, each) for each in {row.league_id for row in rows}}
    opponents = [row.second if row.first_id == user.player_id else row.first for row in rows]
    reachable = find_logins(opponent.id for opponent in opponents) if rows else set()
    mine = []
    for row, opponent in zip(rows, opponents, strict=True):
        league = leagues[row.league_id]
        fixture = league.fixtures[row.id]
        fixture = drop_lapsed_offers(fixture, league.plan_of(fixture), timezone.now())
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


@register.simple_tag
def leagues_to_organise() -> dict[str, Any]:
    return {
        "all": League.objects.all()[:20],
        "overdue": OpenFixture.objects.filter(stage="overdue").with_names()[:50],
    }


@register.simple_tag
def season_url(t: TournamentState) -> str:
    """Where a division's fixtures are arranged."""
    league = store.load(LEAGUE, t.parent.partition(":")[2])
    return reverse("season", args=[league.slug, league.season_of(t.id).number])
