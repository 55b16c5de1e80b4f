"""A league's pages for players and visitors."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.signin.access import signed_in, visitor
from piquet_site.core.pages import page_of
from tournaments.leagues.domain.evolve import LEAGUE
from tournaments.leagues.labels import describe_league
from tournaments.leagues.models import League
from tournaments.leagues.presenters import tables
from tournaments.leagues.presenters.fixtures import view_fixtures
from tournaments.leagues.services import organising
from tournaments.leagues.services.queries import find_league, find_season, list_members

from .forms import read_season


def league_list(request: HttpRequest) -> HttpResponse:
    return render(request, "leagues/list.html", {"page": page_of(request, League.objects.all())})


def league_page(request: HttpRequest, slug: str, number: int | None = None) -> HttpResponse:
    """One season: by default the latest."""
    (row, league), user = find_league(slug), visitor(request)
    season = find_season(league, number) if number is not None else next(reversed(league.seasons), None)
    members = list_members(league)
    context: dict[str, Any] = {
        "league": row,
        "topic": LEAGUE.stream(league.id),
        "seasons": league.seasons[::-1],
        "season": season,
        "summary": describe_league((season or league).plan),
        "takes_members": league.plan.kind == "divisions" and (not season or season.number == row.season),
        "members": members,
        "is_member": user and user.player in members,
    }
    if season and season.divisions:
        waiting = [fixture for fixture in league.open_fixtures if fixture.season == season.number]
        views = view_fixtures(league, waiting, user)
        context["divisions"] = [
            (table, [view for view in views if view.level == table.level])
            for table in tables.read_divisions(league, season)
        ]
    elif season:
        context["table"] = tables.read_nights(season)
    return render(request, "leagues/league.html", context)


@require_POST
@login_required
def join_league(request: HttpRequest, slug: str) -> HttpResponse:
    (row, _league), user = find_league(slug), signed_in(request)
    organising.join(row.id, [user.player], by=user, season=read_season(request.POST))
    messages.success(request, _("You have a place in the next season."))
    return redirect(row)


@require_POST
@login_required
def leave_league(request: HttpRequest, slug: str) -> HttpResponse:
    (row, _league), user = find_league(slug), signed_in(request)
    organising.leave(row.id, user.player, by=user, season=read_season(request.POST))
    messages.success(request, _("You will not be in the next season. Any fixtures of this one still stand."))
    return redirect(row)
