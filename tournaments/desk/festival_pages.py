"""A festival for those who run it: its set-up, its overview of missing results, and its printouts."""

from collections.abc import Iterator
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.codes.services import codes_of
from accounts.players.services import players_by_id
from accounts.signin.access import require_organiser, signed_in
from piquet_site.core.errors import Forbidden, Refusal
from piquet_site.core.pages import admin_page
from tournaments.domain import hall
from tournaments.models import Tournament
from tournaments.presenters.festivals import FestivalView, read_festival
from tournaments.presenters.hall import find_hall
from tournaments.presenters.labels import describe_wait
from tournaments.presenters.listing import listed_tournaments
from tournaments.services.festivals import MOST_SECTIONS, list_shared_players
from tournaments.services.organising import TITLE_LENGTH
from tournaments.services.writing import may_direct

from . import overview
from .access import Desk, on_club_time
from .festival_actions import HoldTogether, SeparateSections, WantedSerializer
from .row_problems import list_problems

_FINISHED_OFFERED = 10


def _open_festival(request: HttpRequest, slug: str) -> FestivalView:
    festival = read_festival(slug)
    if not any(may_direct(each.t, signed_in(request)) for each in festival.sections):
        raise Forbidden("directors-only", _("Only an organiser or this event's director may do this."))
    return festival


@never_cache
@login_required
@on_club_time
def overview_page(request: HttpRequest, slug: str) -> HttpResponse:
    festival, user = _open_festival(request, slug), signed_in(request)
    panels = [
        {
            "section": each,
            "directs": may_direct(each.t, user),
            "waits": describe_wait(each.t),
            "missing": [
                overview.in_teams_order(row)
                for row in overview.list_matches(
                    Desk(each.tournament, each.t, user), [row.match for row in each.missing]
                )
            ],
        }
        for each in festival.sections
    ]
    return admin_page(
        request,
        "tournaments/festivals/overview.html",
        festival,
        festival=festival,
        panels=panels,
        missing=sum(len(each.missing) for each in festival.sections),
        shared=list_shared_players([each.t for each in festival.sections]),
    )


@never_cache
@login_required
def settings_page(request: HttpRequest, slug: str = "") -> HttpResponse:
    """Make a festival or change one. Each `?event=` is ticked to begin with."""
    require_organiser(user := signed_in(request))
    festival, posted, refusal = read_festival(slug) if slug else None, request.POST, None
    rows, seen = list(_list_rows(request, festival)), posted.get("seen", festival.seen if festival else "")
    if request.method == "POST":
        action = HoldTogether(data=_read_form(posted))
        if not isinstance(done := action.attempt(request, user, slug), Refusal):
            return redirect("festival-desk", done)
        refusal = Refusal("invalid", " ".join(_describe_errors(posted))) if action.errors else done
        seen = festival.seen if festival and done.code == "changed" else seen
    return admin_page(
        request,
        "tournaments/festivals/settings.html",
        _("Sections") if festival else _("Hold events together"),
        festival=festival,
        name=posted.get("name", festival or request.GET.get("name", "")),
        name_length=TITLE_LENGTH,
        rows=rows,
        seen=seen,
        refusal=refusal,
    )


def _list_rows(request: HttpRequest, festival: FestivalView | None) -> Iterator[dict[str, Any]]:
    """List the sections, then the events that could join them: all those to come, and the latest of the rest."""
    posted, own = request.POST, {each.t.slug: each for each in festival.sections} if festival else {}
    asked = (posted or request.GET).getlist("event")[:100]
    free = listed_tournaments().filter(section=None)
    current = free.filter(Q(status__in=["open", "running"]) | Q(slug__in=asked)).order_by("date", "id")
    finished = free.filter(status=Tournament.Status.FINISHED)[:_FINISHED_OFFERED]
    for row in dict.fromkeys([*(each.tournament for each in own.values()), *current, *finished]):
        section = own.get(row.slug)
        yield {
            "tournament": row,
            "section": section,
            "ticked": row.slug in asked or (section and not posted),
            "first_table": posted.get(f"first_table-{row.slug}", section and section.first_table),
            "sitting": posted.get(f"sitting-{row.slug}", section.section.sitting if section else 1),
        }


def _read_form(posted: QueryDict) -> dict[str, Any]:
    sections = [
        {"tournament": slug}
        | {
            name: text
            for name in ("first_table", "sitting")
            if (text := posted.get(f"{name}-{slug}", "").strip())
        }
        for slug in posted.getlist("event")
    ]
    sent = {
        name: posted[name] for name in ("name", "seen", "accept", "csrfmiddlewaretoken") if posted.get(name)
    }
    return sent | {"sections": sections}


def _describe_errors(posted: QueryDict) -> Iterator[str]:
    yield _("Nothing was saved.")
    sections = _read_form(posted)["sections"]
    if not 0 < len(posted.get("name", "").strip()) <= TITLE_LENGTH:
        yield _("Give the festival a name of at most %d characters.") % TITLE_LENGTH
    if len(sections) > MOST_SECTIONS:
        yield _("A festival has from 2 to %d events.") % MOST_SECTIONS
    for section in sections[:MOST_SECTIONS]:
        yield from list_problems(WantedSerializer(data=section))


@require_POST
def separate(request: HttpRequest, slug: str) -> HttpResponse:
    require_organiser(user := signed_in(request))
    SeparateSections(data=request.POST).post_for(request, user, slug)
    messages.success(request, _("Each section now stands alone."))
    return redirect("admin:tournaments_tournament_changelist")


@never_cache
@login_required
def codes(request: HttpRequest, slug: str) -> HttpResponse:
    """Print one card for each player, however many sections they are in."""
    require_organiser(signed_in(request))
    festival = read_festival(slug)
    entered = {
        player for each in festival.sections if not each.t.cancelled for player in hall.list_entered(each.t)
    }
    players = sorted(players_by_id(entered).values(), key=lambda player: player.name_key)
    found = codes_of(players)
    cards = [(player, found[player.id]) for player in players if player.id in found]
    context = {"title": _("Personal codes"), "codes": cards, "hall": find_hall()}
    return _render_printout(request, festival, "tournaments/desk/print/codes.html", context)


@never_cache
@login_required
@on_club_time
def prize_lists(request: HttpRequest, slug: str) -> HttpResponse:
    context = {"title": _("Prizes"), "now": timezone.now()}
    return _render_printout(
        request, _open_festival(request, slug), "tournaments/festivals/prizes.html", context
    )


def _render_printout(
    request: HttpRequest, festival: FestivalView, template: str, context: dict[str, Any]
) -> HttpResponse:
    own = {
        "tournament": festival,
        "festival": festival,
        "desk_url": reverse("festival-desk", args=[festival.slug]),
    }
    return render(request, template, context | own)
