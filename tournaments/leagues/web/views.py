"""A league's pages for players and visitors."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.club.middleware import club_of
from accounts.signin.access import signed_in, visitor
from piquet_site.core.pages import page_of
from tournaments.leagues import actions
from tournaments.leagues.domain.evolve import LEAGUE
from tournaments.leagues.models import League
from tournaments.leagues.presenters.fixtures import present_arranging, present_fixture
from tournaments.leagues.presenters.tables import present_season
from tournaments.leagues.services.fixtures import own_seat
from tournaments.leagues.services.queries import (
    find_fixture,
    find_fixtures_of,
    find_league,
    find_league_id,
    find_season,
)

from .forms import OfferForm


def league_list(request: HttpRequest) -> HttpResponse:
    return render(request, "leagues/list.html", {"page": page_of(request, League.objects.all())})


def league_page(request: HttpRequest, slug: str, number: int | None = None) -> HttpResponse:
    """Show one season: by default the latest."""
    row, league = find_league(slug=slug)
    season = find_season(league, number) if number is not None else next(reversed(league.seasons), None)
    shown = present_season(league, season, visitor(request))
    return render(request, "leagues/league.html", shown | {"league": row, "topic": LEAGUE.stream(row.id)})


@require_POST
@login_required
def change_place(request: HttpRequest, slug: str, action: type[actions.LeagueAction]) -> HttpResponse:
    """Join or leave the league."""
    messages.success(request, action(data=request.POST).post_for(request, find_league_id(slug)))
    return redirect("league", slug)


def fixture_page(request: HttpRequest, slug: str, fixture_id: str) -> HttpResponse:
    """Show a fixture, which its two players arrange here. A POST makes an offer."""
    row, league = find_fixtures_of(slug=slug)
    fixture = find_fixture(league, fixture_id)
    shown = present_fixture(league, fixture, visitor(request))
    view, data = shown["view"], request.POST if request.method == "POST" else None
    seat = view.seat if data is None else own_seat(fixture, signed_in(request))
    if seat is not None:
        form = OfferForm(data, fixture=fixture, seat=seat)
        if form.submit(request, actions.MakeOffer, row.id, fixture_id):
            return redirect(view)
        shown |= present_arranging(view, seat, club_of(request).zone) | {"form": form}
    return render(request, "leagues/fixture.html", shown | {"league": row, "topic": LEAGUE.stream(row.id)})


@require_POST
@login_required
def arrange(
    request: HttpRequest, slug: str, fixture_id: str, action: type[actions.LeagueAction]
) -> HttpResponse:
    """Take a button of the fixture's page. Lead on to the game, if the action gives one."""
    game_id = action(data=request.POST).post_for(request, find_fixtures_of(slug=slug)[0].id, fixture_id)
    return redirect("game", game_id) if game_id else redirect("fixture", slug, fixture_id)
