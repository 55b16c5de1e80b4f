"""Results for those who are not there: reports to download, and standings to frame."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.clickjacking import xframe_options_exempt

from accounts.club.middleware import club_of
from piquet_site.core.downloads import send_file
from tournaments.leagues.services.queries import find_league_id
from tournaments.presenters.standings import read_standings
from tournaments.services.queries import find_tournament

from .collecting import collect_event, collect_season
from .making import write_report

_HTML = "text/html; charset=utf-8"


# A report replays every game, which is too much work to do for any passing robot.
@login_required
def event_report(request: HttpRequest, slug: str) -> HttpResponse:
    evidence = collect_event(find_tournament(slug)[0].id)
    return send_file(write_report(evidence), f"{slug}.html", _HTML)


@login_required
def season_report(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    evidence = collect_season(find_league_id(slug), number)
    season = slugify(_("Season %(number)s") % {"number": number})
    return send_file(write_report(evidence), f"{slug}-{season}.html", _HTML)


@xframe_options_exempt
def embedded_standings(request: HttpRequest, slug: str) -> HttpResponse:
    """The one page that another site may frame. It shows nothing of its reader, and has nothing to press."""
    if club_of(request).members_only:
        raise Http404
    tournament, t = find_tournament(slug)
    context = {"tournament": tournament, "t": t, "standings": read_standings(t)}
    response = render(request, "tournaments/report/embedded.html", context)
    response.headers["Content-Security-Policy"] = "default-src 'none'; style-src 'self'; frame-ancestors *"
    return response


urlpatterns = [
    path("tournaments/<slug:slug>/report/", event_report, name="tournament-report"),
    path("tournaments/<slug:slug>/embed/", embedded_standings, name="tournament-embed"),
    path("leagues/<slug:slug>/seasons/<int:number>/report/", season_report, name="season-report"),
]
