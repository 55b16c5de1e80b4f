from typing import Any

from django import template
from django.urls import reverse

from games.eventlog import store
from tournaments.domain.state import TournamentState
from tournaments.leagues.domain.evolve import LEAGUE
from tournaments.leagues.models import League, OpenFixture
from tournaments.leagues.presenters.fixtures import list_own_fixtures
from tournaments.services.labels import show_number, show_points

register = template.Library()
register.filter("number", show_number)
register.filter("points", show_points)
register.simple_tag(list_own_fixtures)


@register.simple_tag
def leagues_to_organise() -> dict[str, Any]:
    return {
        "all": League.objects.all()[:20],
        "overdue": OpenFixture.objects.filter(stage="overdue").with_names()[:50],
    }


@register.simple_tag
def season_url(t: TournamentState) -> str:
    """Give the address of a division's season, where its fixtures are arranged."""
    league = store.load(LEAGUE, t.parent.partition(":")[2])
    return reverse("season", args=[league.slug, league.season_of(t.id).number])
