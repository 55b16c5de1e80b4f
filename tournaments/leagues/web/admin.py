"""The organiser's pages for a league. Results are entered at each division's desk."""

from datetime import timedelta
from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.club.middleware import club_of
from accounts.models import Player
from accounts.signin.access import signed_in
from games.eventlog.admin import ProjectionAdmin
from piquet_site.core.errors import Conflict
from piquet_site.core.once import acts_once
from piquet_site.core.pages import admin_page
from tournaments.leagues import actions
from tournaments.leagues.models import League
from tournaments.leagues.presenters.fixtures import present_fixture
from tournaments.leagues.presenters.tables import present_preview, present_to_organiser
from tournaments.leagues.services.organising import digest_settings, plan_new_league
from tournaments.leagues.services.queries import find_fixture, find_fixtures_of, find_league
from tournaments.leagues.services.seasons import preview_season

from .forms import ExtensionForm, LeagueForm, SeasonForm


@admin.register(League)
class LeagueAdmin(ProjectionAdmin[League]):
    list_display = ["title", "kind", "season", "in_season"]
    actions = None
    change_list_template = "leagues/admin/leagues.html"

    def get_urls(self) -> list[URLPattern]:
        guard = self.admin_site.admin_view
        return [
            path("<slug:league_id>/settings/", guard(edit_league), name="league-settings"),
            path(
                "<slug:league_id>/members/", guard(act), {"action": actions.AddMembers}, name="league-members"
            ),
            path("<slug:league_id>/members/<slug:player_id>/", guard(remove_member), name="league-remove"),
            path(
                "<slug:league_id>/nights/", guard(act), {"action": actions.CountNight}, name="league-nights"
            ),
            path("<slug:league_id>/next-season/", guard(next_season), name="league-next-season"),
            path("<slug:league_id>/close/<int:number>/", guard(close_season), name="league-close"),
            path("<slug:league_id>/extend/<slug:fixture_id>/", guard(extend), name="league-extend"),
            *super().get_urls(),
        ]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return True

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        form = LeagueForm(request.POST or None, plan=plan_new_league())
        if form.submit(request, actions.NewLeague):
            return _back_to(form.answer)
        return admin_page(request, "leagues/admin/settings.html", _("New league"), form=form)

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        row, league = find_league(id=object_id)
        shown = present_to_organiser(league, signed_in(request))
        return admin_page(request, "leagues/admin/league.html", row, league=row, **shown)


def edit_league(request: HttpRequest, league_id: str) -> HttpResponse:
    row, league = find_league(id=league_id)
    form = LeagueForm(request.POST or None, plan=league.plan, name=str(row))
    if form.submit(request, actions.ChangeLeague, row.id):
        messages.success(request, _("The settings are saved."))
        return _back_to(row.id)
    if isinstance(form.answer, Conflict):  # The page must show the settings as they now are.
        messages.warning(request, form.answer.message)
        return redirect("admin:league-settings", row.id)
    seen = request.POST.get("seen", digest_settings(league))
    return admin_page(request, "leagues/admin/settings.html", _("Settings"), form=form, league=row, seen=seen)


@require_POST
def act(request: HttpRequest, league_id: str, action: type[actions.LeagueAction]) -> HttpResponse:
    action(data=request.POST).post_for(request, league_id)
    return _back_to(league_id)


@require_POST
def remove_member(request: HttpRequest, league_id: str, player_id: str) -> HttpResponse:
    player = get_object_or_404(Player, id=player_id)
    actions.Leave(data=request.POST.dict() | {"player": player.id}).post_for(request, league_id)
    messages.success(request, _("%s will not be in the next season.") % player)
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
    asked = actions.DivisionCountSerializer(data=request.POST or request.GET)
    count = asked.validated_data.get("divisions") if asked.is_valid() else None
    preview = preview_season(league, count)
    if request.POST and request.POST.get("mark") != preview.mark:
        # What was typed belongs to another line-up, so the page starts afresh.
        messages.warning(request, _("The players, results or settings have changed. Look again."))
        return redirect("admin:league-next-season", row.id)
    today = timezone.localdate(timezone=club_of(request).zone)
    form = SeasonForm(request.POST or None, preview=preview, today=today)
    if form.submit(request, actions.OpenSeason, row.id):
        messages.success(request, _("Season %d is open.") % preview.season)
        return _back_to(row.id)
    shown = present_preview(league, preview, count, form.level_fields)
    title = _("Season %d") % preview.season
    return admin_page(request, "leagues/admin/next_season.html", title, league=row, form=form, **shown)


@require_POST
def close_season(request: HttpRequest, league_id: str, number: int) -> HttpResponse:
    actions.CloseSeason(data=request.POST).post_for(request, league_id, number)
    messages.success(request, _("Season %d is closed.") % number)
    return _back_to(league_id)


def extend(request: HttpRequest, league_id: str, fixture_id: str) -> HttpResponse:
    row, league = find_fixtures_of(id=league_id)
    fixture = find_fixture(league, fixture_id)
    a_week_on = max(fixture.closes_at, timezone.now()) + timedelta(weeks=1)
    form = ExtensionForm(request.POST or None, initial={"until": a_week_on})
    if form.submit(request, actions.Extend, row.id, fixture_id):
        messages.success(request, _("The fixture has its new deadline, and both players have been told."))
        return redirect("fixture", row.slug, fixture_id) if league.is_ladder else _back_to(row.id)
    shown = present_fixture(league, fixture, signed_in(request)) | {"league": row, "form": form}
    return admin_page(request, "leagues/admin/extend.html", _("Extend a fixture"), **shown)


def _back_to(league_id: str) -> HttpResponse:
    return redirect("admin:tournaments_league_change", league_id)
