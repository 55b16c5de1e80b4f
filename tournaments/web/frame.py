"""What a tournament's pages have in common: a heading and a tab that all followers share, and a strip for each.

The shared parts are drawn without the request, so they cannot hold anything of one reader.
"""

import time
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, wraps
from typing import Any, TypeVar

from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template import Context, Engine
from django.template.loader import render_to_string
from django.views.decorators.gzip import gzip_page

from accounts.club.middleware import club_of
from accounts.models import Club
from accounts.signin.access import visitor
from piquet_site.core import sharing
from tournaments.domain import schedule
from tournaments.domain.draw import count_rounds
from tournaments.domain.evolve import TOURNAMENT
from tournaments.domain.state import TournamentState
from tournaments.models import Tournament
from tournaments.presenters import labels
from tournaments.presenters.standings import Standings, read_standings
from tournaments.services.entrants import entrants_by_id
from tournaments.services.free_play import find_closed_pages
from tournaments.services.organising import read_details
from tournaments.services.queries import find_tournament
from tournaments.services.writing import may_direct

from .strip import describe_strip

T = TypeVar("T")

_ROWS_PER_PAGE = 100
#: What a tab reads from outside its tournament, such as a rating, may be this old.
_KEPT_SECONDS = 60


@dataclass(frozen=True)
class Source:
    """What a tab is drawn from. Equal sources give the same drawing."""

    t: TournamentState = field(compare=False)
    players: labels.Entrants = field(compare=False)
    club: Club = field(compare=False)
    page_number: str | None
    version: Hashable

    @cached_property
    def standings(self) -> Standings:
        return read_standings(self.t, self.players)

    def page_of(self, rows: Sequence[T]) -> Page[T]:
        return Paginator(rows, _ROWS_PER_PAGE).get_page(self.page_number)


#: Gives the context of `tournaments/tabs/<tab>.html`, with `tab` and perhaps `title` and `page`.
#: It gives None if the tournament has no such tab yet.
Tab = Callable[..., dict[str, Any] | None]


def tab_view(tab: Tab) -> Callable[..., HttpResponse]:
    """Make a view of a function that takes a `Source` and the route's arguments."""

    @wraps(tab)
    def view(request: HttpRequest, slug: str, **route: Hashable) -> HttpResponse:
        tournament, t = find_tournament(slug)
        players = entrants_by_id(t)
        names = tuple((each.name, getattr(each, "main_id", "")) for each in players.values())
        club = club_of(request)
        away = frozenset(find_closed_pages(t))
        # The log gives the same state object until its stream grows, and a kept source keeps its id in use.
        version = id(t), names, away, club.members_only, sharing.variant(), time.time() // _KEPT_SECONDS
        drawn = _draw(tab, Source(t, players, club, request.GET.get("page"), version), **route)
        if drawn is None:
            return redirect(tournament)
        context = _describe_heading(tournament, t) | drawn
        if sharing.is_wanted(request):
            return _answer_followers(request, context)
        own = describe_strip(request, t, players) | {"directs": may_direct(t, visitor(request))}
        return render(request, "tournaments/frame.html", context | own)

    return view


@lru_cache(maxsize=64)
def _draw(tab: Tab, source: Source, **route: Hashable) -> dict[str, Any] | None:
    if (context := tab(source, **route)) is None:
        return None
    # `querystring`, in the links between pages, needs a request. A blank one is nobody's.
    blank = Context(context | {"t": source.t})
    blank.request = HttpRequest()  # type: ignore[attr-defined]
    body = Engine.get_default().get_template(f"tournaments/tabs/{context['tab']}.html").render(blank)
    return {"tab": context["tab"], "title": context.get("title"), "body": body}


@gzip_page
def _answer_followers(request: HttpRequest, context: dict[str, Any]) -> HttpResponse:
    html = render_to_string("tournaments/shared.html", context)
    return sharing.share(request, html, members_only=club_of(request).members_only)


def name_topics(t: TournamentState) -> dict[str, str]:
    return {
        "topic": TOURNAMENT.stream(t.id),
        "festival_topic": t.section.festival.topic if t.section else "",
    }


def _describe_heading(tournament: Tournament, t: TournamentState) -> dict[str, Any]:
    return {
        "tournament": tournament,
        "t": t,
        **name_topics(t),
        "summary": labels.describe_plan(t.plan),
        "round_count": count_rounds(t),
        "next_round_at": schedule.next_round_at(t) if t.rounds else t.plan.starts_at,
        "details": read_details(t),
        "round_ends_at": schedule.round_ends_at(t),
        "wait": labels.describe_wait(t),
    }
