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
from accounts.players.models import Status
from accounts.players.services import players_by_id
from accounts.signin.access import signed_in
from games.eventlog import store
from piquet_site.core.errors import Conflict, Refusal
from piquet_site.core.once import acts_once
from piquet_site.core.pages import admin_page, refusals_on
from tournaments.domain.evolve import TOURNAMENT
from tournaments.leagues.domain.evolve import LEAGUE
from tournaments.leagues.domain.plan import LeaguePlan
from tournaments.leagues.domain.state import LeagueState
from tournaments.leagues.labels import describe_league
from tournaments.leagues.models import League
from tournaments.leagues.presenters import tables
from tournaments.leagues.presenters.fixtures import view_fixtures
from tournaments.leagues.presenters.tables import find_held_round
from tournaments.leagues.services import divisions, fixtures, organising, seasons
from tournaments.leagues.services.queries import find_fixture, list_members, list_unfinished
from tournaments.models import Tournament

from . import forms

_RECENT_NIGHTS = 40


@acts_once
def add_league(request: HttpRequest) -> HttpResponse:
    form = forms.LeagueForm(request.POST or None, plan=LeaguePlan())
    if form.is_valid():
        with refusals_on(form):
            league = organising.create_league(form.cleaned_data["title"], form.plan(), by=signed_in(request))
            return _back_to(league.id)
    return admin_page(request, "leagues/admin/settings.html", _("New league"), form=form)


def edit_league(request: HttpRequest, league_id: str) -> HttpResponse:
    row, league = _find(league_id)
    form = forms.LeagueForm(
        request.POST or None, plan=league.plan, title=str(row), seen=organising.digest_settings(league)
    )
    if form.is_valid():
        with refusals_on(form):
            title, seen = form.cleaned_data["title"], form.cleaned_data["seen"]
            try:
                organising.change_league(row.id, title, form.plan(), by=signed_in(request), seen=seen)
            except Conflict as stale:
                messages.warning(request, stale.message)
                return redirect("admin:league-settings", row.id)
            messages.success(request, _("The settings are saved."))
            return _back_to(row.id)
    return admin_page(request, "leagues/admin/settings.html", _("Settings"), form=form, league=row)


def manage_league(request: HttpRequest, league_id: str) -> HttpResponse:
    row, league = _find(league_id)
    season, members = league.open_season, list_members(league)
    ids = season.tournaments if season else ()
    waiting = sorted(league.open_fixtures, key=lambda fixture: fixture.closes_at)
    recent = [each for each in league.fixtures.values() if season and each.season == season.number]
    views = view_fixtures(league, [*waiting, *(each for each in recent if each.settled)], signed_in(request))
    context = {
        "league": row,
        "plan": league.plan,
        "summary": describe_league((season or league).plan),
        "season": season,
        "tournaments": sorted(
            Tournament.objects.filter(id__in=ids), key=lambda each: (each.date, ids.index(each.id))
        ),
        "held": [
            (t, level, number)
            for level, division in enumerate(season.divisions if season else (), 1)
            if (number := find_held_round(t := store.load(TOURNAMENT, division.tournament)))
        ],
        "unfinished": list_unfinished(season) if season else [],
        "fixtures": views[: len(waiting)],
        "forfeits": [view for view in views[len(waiting) :] if view.result and not view.result.played],
        "members": [
            (player, season and season.level_of(player.id))
            for player in (*members, *list_members(league, Status.SUSPENDED))
        ],
        "playing": len(members),
        "others": Player.objects.people().active().exclude(id__in=[player.id for player in members]),
        "nights_on_offer": Tournament.objects.filter(parent="")
        .exclude(id__in=[night for each in league.seasons for night in each.nights])
        .exclude(status=Tournament.Status.CANCELLED)[:_RECENT_NIGHTS],
    }
    return admin_page(request, "leagues/admin/league.html", row, **context)


@require_POST
def add_members(request: HttpRequest, league_id: str) -> HttpResponse:
    form = forms.MembersForm(request.POST)
    if not form.is_valid():
        raise Refusal("no-players", _("Tick the players to add."))
    organising.join(
        league_id, form.cleaned_data["players"], by=signed_in(request), season=forms.read_season(request.POST)
    )
    return _back_to(league_id)


@require_POST
def remove_member(request: HttpRequest, league_id: str, player_id: str) -> HttpResponse:
    player = get_object_or_404(Player, id=player_id)
    organising.leave(league_id, player, by=signed_in(request), season=forms.read_season(request.POST))
    messages.success(request, _("%s will not be in the next season.") % player)
    return _back_to(league_id)


@require_POST
def count_night(request: HttpRequest, league_id: str) -> HttpResponse:
    form = forms.NightForm(request.POST)
    if not form.is_valid():
        raise Refusal("no-tournament", _("Choose a tournament."))
    counted = "remove" not in request.POST
    seasons.count_night(
        league_id,
        form.cleaned_data["tournament"],
        counted,
        by=signed_in(request),
        season=forms.read_season(request.POST),
    )
    return _back_to(league_id)


@acts_once
def next_season(request: HttpRequest, league_id: str) -> HttpResponse:
    """The preview. A POST closes the open season, if there is one, and opens the next."""
    row, league = _find(league_id)
    if (number := forms.read_season(request.POST)) and 0 < number < league.next_season:
        messages.warning(request, _("Season %d was open already, so nothing has been changed.") % number)
        return _back_to(row.id)
    asked = forms.DivisionsForm(request.POST or request.GET)
    count = asked.cleaned_data["divisions"] if asked.is_valid() else None
    preview = seasons.preview_season(league, count)
    today = timezone.localdate(timezone=club_of(request).zone)
    form = forms.SeasonForm(request.POST or None, preview=preview, initial={"first_day": today})
    if form.is_valid():
        number, first_day, mark = (form.cleaned_data[name] for name in ("season", "first_day", "mark"))
        if mark != preview.mark and number == preview.season:
            # What was typed belongs to another line-up, so the page starts afresh.
            messages.warning(request, _("The players, results or settings have changed. Look again."))
            return redirect("admin:league-next-season", row.id)
        with refusals_on(form):
            seasons.open_season(
                row.id,
                number,
                first_day,
                by=signed_in(request),
                divisions=count,
                moves=form.moves(),
                mark=mark,
            )
            messages.success(request, _("Season %d is open.") % number)
            return _back_to(row.id)
    players, last = (
        players_by_id([*preview.places, *form.levels, *preview.suspended]),
        league.last_with_divisions,
    )
    context = {
        "league": row,
        "form": form,
        "preview": preview,
        "season": league.open_season,
        "unfinished": list_unfinished(league.open_season) if league.open_season else [],
        "divisions": [
            [(players[each], preview.places.get(each), form[f"level_{each}"]) for each in division]
            for division in preview.divisions
        ],
        "most_divisions": max(len(form.levels) // 2, 1),
        "leavers": [players[each] for each in preview.leavers if each not in preview.suspended],
        "suspended": [players[each] for each in preview.suspended],
        "last_tables": tables.read_divisions(league, last, count) if last else [],
    }
    return admin_page(request, "leagues/admin/next_season.html", _("Season %d") % preview.season, **context)


@require_POST
def close_season(request: HttpRequest, league_id: str, number: int) -> HttpResponse:
    seasons.close_season(league_id, number, by=signed_in(request))
    messages.success(request, _("Season %d is closed.") % number)
    return _back_to(league_id)


def extend(request: HttpRequest, league_id: str, fixture_id: str) -> HttpResponse:
    row, league = _find(league_id)
    fixture, user = find_fixture(league, fixture_id), signed_in(request)
    a_week_on = max(fixture.closes_at, timezone.now()) + timedelta(weeks=1)
    form = forms.ExtensionForm(request.POST or None, initial={"until": a_week_on})
    if form.is_valid():
        with refusals_on(form):
            fixtures.extend(
                row.id, fixture_id, by=user, seen=request.POST.get("seen", ""), **form.cleaned_data
            )
            messages.success(request, _("The fixture has its new deadline, and both players have been told."))
            return _back_to(row.id)
    (view,) = view_fixtures(league, [fixture], user)
    slug = Tournament.objects.get(id=fixture.division).slug
    context = {
        "league": row,
        "view": view,
        "form": form,
        "slug": slug,
        "may_extend": fixtures.may_extend(league, fixture),
        "unreachable": [view.players[seat] for seat in divisions.find_unreachable(fixture)],
    }
    return admin_page(request, "leagues/admin/extend.html", _("Extend a fixture"), **context)


def _find(league_id: str) -> tuple[League, LeagueState]:
    row = get_object_or_404(League, id=league_id)
    return row, store.load(LEAGUE, row.id)


def _back_to(league_id: str) -> HttpResponse:
    return redirect("admin:tournaments_league_change", league_id)
