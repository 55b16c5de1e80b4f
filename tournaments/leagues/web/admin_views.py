"""The organiser's pages for a league. Results are entered at each division's desk."""

from datetime import timedelta

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.club.middleware import club_of
from accounts.models import Player
from accounts.signin.access import signed_in
from piquet_site.core.errors import Conflict
from piquet_site.core.once import acts_once
from piquet_site.core.pages import admin_page
from tournaments.leagues.actions.fixtures import Extend
from tournaments.leagues.actions.leagues import AddMembers, ChangeLeague, Leave, NewLeague
from tournaments.leagues.actions.seasons import CloseSeason, CountNight, DivisionCountSerializer, OpenSeason
from tournaments.leagues.domain.plan import LeaguePlan
from tournaments.leagues.presenters.fixtures import present_fixture
from tournaments.leagues.presenters.leagues import present_preview, present_to_organiser
from tournaments.leagues.services.organising import digest_settings
from tournaments.leagues.services.queries import find_fixture, find_league
from tournaments.leagues.services.seasons import preview_season

from .forms import ExtensionForm, LeagueForm, SeasonForm


def add_league(request: HttpRequest) -> HttpResponse:
    form = LeagueForm(request.POST or None, plan=LeaguePlan())
    if form.submit(request, NewLeague):
        return _back_to(form.answer)
    return admin_page(request, "leagues/admin/settings.html", _("New league"), form=form)


def edit_league(request: HttpRequest, league_id: str) -> HttpResponse:
    row, league = find_league(id=league_id)
    form = LeagueForm(request.POST or None, plan=league.plan, name=str(row))
    if form.submit(request, ChangeLeague, row.id):
        messages.success(request, _("The settings are saved."))
        return _back_to(row.id)
    if isinstance(form.refusal, Conflict):  # The page must show the settings as they now are.
        messages.warning(request, form.refusal.message)
        return redirect("admin:league-settings", row.id)
    seen = request.POST.get("seen", digest_settings(league))
    return admin_page(request, "leagues/admin/settings.html", _("Settings"), form=form, league=row, seen=seen)


def manage_league(request: HttpRequest, league_id: str) -> HttpResponse:
    row, league = find_league(id=league_id)
    shown = present_to_organiser(league, signed_in(request))
    return admin_page(request, "leagues/admin/league.html", row, league=row, **shown)


@require_POST
def add_members(request: HttpRequest, league_id: str) -> HttpResponse:
    AddMembers(data=request.POST).post_for(request, league_id)
    return _back_to(league_id)


@require_POST
def remove_member(request: HttpRequest, league_id: str, player_id: str) -> HttpResponse:
    player = get_object_or_404(Player, id=player_id)
    Leave(data=request.POST.dict() | {"player": player.id}).post_for(request, league_id)
    messages.success(request, _("%s will not be in the next season.") % player)
    return _back_to(league_id)


@require_POST
def count_night(request: HttpRequest, league_id: str) -> HttpResponse:
    CountNight(data=request.POST).post_for(request, league_id)
    return _back_to(league_id)


@acts_once
def next_season(request: HttpRequest, league_id: str) -> HttpResponse:
    """Show the preview. A POST closes the open season, if there is one, and opens the next."""
    row, league = find_league(id=league_id)
    for season in league.seasons:
        if request.POST.get("number") == str(season.number):
            text = _("Season %d was open already, so nothing has been changed.")
            messages.warning(request, text % season.number)
            return _back_to(row.id)
    asked = DivisionCountSerializer(data=request.POST or request.GET)
    count = asked.validated_data.get("divisions") if asked.is_valid() else None
    preview = preview_season(league, count)
    if request.POST and request.POST.get("mark") != preview.mark:
        # What was typed belongs to another line-up, so the page starts afresh.
        messages.warning(request, _("The players, results or settings have changed. Look again."))
        return redirect("admin:league-next-season", row.id)
    today = timezone.localdate(timezone=club_of(request).zone)
    form = SeasonForm(request.POST or None, preview=preview, today=today)
    if form.submit(request, OpenSeason, row.id):
        messages.success(request, _("Season %d is open.") % preview.season)
        return _back_to(row.id)
    shown = present_preview(league, preview, count)
    shown["divisions"] = [
        [(player, place, form[f"level_{player.id}"]) for player, place in division]
        for division in shown["divisions"]
    ]
    title = _("Season %d") % preview.season
    return admin_page(request, "leagues/admin/next_season.html", title, league=row, form=form, **shown)


@require_POST
def close_season(request: HttpRequest, league_id: str, number: int) -> HttpResponse:
    CloseSeason(data=request.POST).post_for(request, league_id, number)
    messages.success(request, _("Season %d is closed.") % number)
    return _back_to(league_id)


def extend(request: HttpRequest, league_id: str, fixture_id: str) -> HttpResponse:
    row, league = find_league(id=league_id)
    fixture = find_fixture(league, fixture_id)
    a_week_on = max(fixture.closes_at, timezone.now()) + timedelta(weeks=1)
    form = ExtensionForm(request.POST or None, until=a_week_on)
    if form.submit(request, Extend, row.id, fixture_id):
        messages.success(request, _("The fixture has its new deadline, and both players have been told."))
        return _back_to(row.id)
    shown = present_fixture(league, fixture, signed_in(request)) | {"league": row, "form": form}
    return admin_page(request, "leagues/admin/extend.html", _("Extend a fixture"), **shown)


def _back_to(league_id: str) -> HttpResponse:
    return redirect("admin:tournaments_league_change", league_id)
