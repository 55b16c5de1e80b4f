from typing import Any

from django import template
from django.urls import reverse

from accounts.models import User
from games.eventlog import store
from tournaments.conduct.state import TournamentState
from tournaments.conduct.words import show_number, show_points
from tournaments.leagues.models import League, OpenFixture
from tournaments.leagues.stream import LEAGUE

register = template.Library()
register.filter("number", show_number)
register.filter("points", show_points)


@register.simple_tag
def fixtures_of(user: User, league_id: str = "") -> list[dict[str, Any]]:
    return [
        {
            "fixture": fixture,
            "opponent": fixture.second if fixture.first_id == user.player_id else fixture.first,
            "to_answer": fixture.awaits_answer_of(user.player_id),
        }
        for fixture in OpenFixture.objects.of(user.player_id)
        if league_id in ("", fixture.league_id)
    ]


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
