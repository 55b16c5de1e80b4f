"""The page on which two players arrange their match."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.club.middleware import club_of
from accounts.signin.access import signed_in, visitor
from games.engine import Seat
from games.labels.terms import describe_clock, describe_terms
from piquet_site.core.errors import Refusal
from piquet_site.core.pages import refusals_on
from tournaments.leagues.domain import schedule
from tournaments.leagues.domain.evolve import LEAGUE
from tournaments.leagues.domain.fixtures import FAIR_NOTICE
from tournaments.leagues.presenters.fixtures import FixtureView, view_fixtures
from tournaments.leagues.services import divisions, fixtures
from tournaments.leagues.services.queries import find_fixture, find_league

from .forms import AcceptForm, BackOutForm, OfferForm


def fixture_page(request: HttpRequest, slug: str, fixture_id: str) -> HttpResponse:
    """A POST makes an offer."""
    row, league = find_league(slug)
    fixture = find_fixture(league, fixture_id)
    (view,), plan = view_fixtures(league, [fixture], visitor(request)), league.plan_of(fixture)
    unreachable = divisions.find_unreachable(fixture)
    context: dict[str, Any] = {
        "league": row,
        "topic": LEAGUE.stream(league.id),
        "view": view,
        "fixture": fixture,
        "plan": plan,
        "terms": describe_terms(plan.terms),
        "has_play": view.match and divisions.has_play(view.match),
        "waits_for_organiser": schedule.waits_for_organiser(fixture, plan, both_can_sign_in=not unreachable),
        "is_unreachable": bool(unreachable),
        "may_extend": fixtures.may_extend(league, fixture),
    }
    form = None
    if request.method == "POST":
        form = OfferForm(request.POST, fixture=fixture, seat=fixtures.own_seat(fixture, signed_in(request)))
        if form.is_valid():
            with refusals_on(form):
                times, chosen = form.times().values(), form.cleaned_data
                fixtures.make_offer(
                    row.id,
                    fixture_id,
                    by=signed_in(request),
                    times=times,
                    paper=chosen["where"] == "paper",
                    slow=chosen["slow"],
                    opponent=chosen["opponent"],
                )
                return redirect(view)
    if view.seat is not None:
        context |= _for_player(request, view, view.seat)
        context["form"] = form or OfferForm(fixture=fixture, seat=view.seat)
    return render(request, "leagues/fixture.html", context)


@require_POST
@login_required
def accept(request: HttpRequest, slug: str, fixture_id: str) -> HttpResponse:
    form = AcceptForm(request.POST)
    if not form.is_valid():
        raise Refusal("not-on-offer", _("Your opponent is not offering that now."))
    fixtures.accept_offer(find_league(slug)[0].id, fixture_id, **form.cleaned_data, by=signed_in(request))
    return redirect("fixture", slug, fixture_id)


@require_POST
@login_required
def back_out(request: HttpRequest, slug: str, fixture_id: str) -> HttpResponse:
    form = BackOutForm(request.POST)
    if not form.is_valid():
        raise Refusal("other-time", _("That is not the agreed time."))
    fixtures.back_out(find_league(slug)[0].id, fixture_id, **form.cleaned_data, by=signed_in(request))
    return redirect("fixture", slug, fixture_id)


@require_POST
@login_required
def play_on_paper(request: HttpRequest, slug: str, fixture_id: str) -> HttpResponse:
    league_id, opponent = find_league(slug)[0].id, request.POST.get("opponent", "")
    return redirect(
        "game", fixtures.play_on_paper(league_id, fixture_id, by=signed_in(request), opponent=opponent)
    )


def _for_player(request: HttpRequest, view: FixtureView, seat: Seat) -> dict[str, Any]:
    fixture, now, opponent = view.fixture, timezone.now(), view.players[1 - seat]
    offers, zone = view.current.offers, opponent.zone or club_of(request).zone
    slow = schedule.fit_slow_game(fixture.closes_at - now, view.league.plan_of(fixture).games)
    return {
        "opponent": opponent,
        "other_zone": None if str(zone) == timezone.get_current_timezone_name() else zone,
        "mine": offers[seat],
        "theirs": offers[1 - seat],
        "slow_clock": slow and describe_clock(slow[0]),
        "offer_by": offer_by if now < (offer_by := fixture.closes_at - FAIR_NOTICE) else None,
    }
