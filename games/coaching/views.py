from http import HTTPStatus
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.signin.access import signed_in
from games import engine, labels
from games.models import Game
from games.presenters.review_hand import compare
from piquet_site.core import live
from piquet_site.core.actions import Action
from piquet_site.core.errors import Refusal

from . import actions, drills, practice, weekly
from .presenters import DrillView, WeeklyView, present_deal, present_drill

_MOST_LISTED = 8
_page_with_form = require_http_methods(["GET", "HEAD", "POST"])


@never_cache
@require_safe
@login_required
def drill_list(request: HttpRequest) -> HttpResponse:
    player = signed_in(request).player
    own, deals = drills.list_drills(player), list(weekly.list_deals()[:_MOST_LISTED])
    due = drills.select_due(own)
    context = {
        "topic": live.player_topic(player.id),
        "due": due,
        "listed": due[:_MOST_LISTED],
        "count": len(own),
        "learnt": sum(drill.is_learnt for drill in own),
        "next_at": min(filter(None, (drill.returns_at for drill in own)), default=None),
        "deal": present_deal(deals[0], player) if deals else None,
        "earlier": deals[1:],
        "answered": set(weekly.list_own_answers(player).values_list("puzzle", flat=True)),
        "practice": practice.list_practice(player.id).filter(status=Game.Status.PLAYING)[:_MOST_LISTED],
    }
    return render(request, "games/coaching/drills.html", context)


@never_cache
@_page_with_form
@login_required
def drill(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    player = signed_in(request).player
    refusal = _take_answer(request, actions.AnswerDrill, puzzle_id)
    if request.method == "POST" and not refusal:
        return redirect("drill", puzzle_id)
    found = drills.find_drill(puzzle_id, player)
    others = [each for each in drills.select_due(drills.list_drills(player)) if each.puzzle != found.puzzle]
    return _draw(request, "drill", present_drill(found), refusal, drill=found, others=others)


@never_cache
@_page_with_form
@login_required
def deal_of_the_week(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    refusal = _take_answer(request, actions.AnswerDealOfTheWeek, puzzle_id)
    if request.method == "POST" and not refusal:
        return redirect("deal-of-the-week", puzzle_id)
    return _draw(
        request, "week", present_deal(weekly.find_deal(puzzle_id), signed_in(request).player), refusal
    )


@require_POST
@login_required
def start_practice(request: HttpRequest, game_id: str) -> HttpResponse:
    action = actions.StartPractice(data=request.POST)
    return redirect("game", action.post_for(request, game_id, signed_in(request)))


def _take_answer(request: HttpRequest, action: type[Action], puzzle_id: str) -> Refusal | None:
    if request.method != "POST":
        return None
    data = {"cards": request.POST.getlist("cards")}
    refusal: Refusal | None = action(data=data).attempt(request, puzzle_id, signed_in(request).player)
    return refusal


def _draw(
    request: HttpRequest, page: str, shown: DrillView | WeeklyView, refusal: Refusal | None, **context: Any
) -> HttpResponse:
    view = shown.position
    context |= {"shown": shown, "view": view, "refusal": refusal, "chosen": request.POST.getlist("cards")}
    if marking := shown.marking:
        best = marking.answer if marking.is_right else marking.solution.options[0]
        context["advice"] = compare(
            view.hand, marking.answer.cards, best.cards, is_discard=bool(view.legal.exchange)
        )
    status = HTTPStatus.BAD_REQUEST if refusal else HTTPStatus.OK
    return render(request, f"games/coaching/{page}.html", context | _describe(view), status=status)


def _describe(view: engine.View) -> dict[str, Any]:
    """Lay out what the player had seen and heard."""
    seat, rules, deal = view.turn or 0, view.rules, view.deal
    calls = [
        (labels.say_call(rules, call), labels.say_answer(rules, call), call.best[1 - seat])
        for call in (deal.calls if deal else ())
    ]
    return {
        "is_elder": seat == view.elder,
        "own": view.players[seat],
        "other": view.players[1 - seat],
        "house": labels.describe_house(rules),
        "calls": calls,
        "tricks": [
            ([each.lead], [each.reply], each.leader == seat) for each in (deal.tricks if deal else ())
        ],
        "seen_in_stock": [place.card for place in view.stock if place.card and place.drawn_by != seat],
        "score": deal and [(pair[seat], pair[1 - seat]) for pair in (deal.points, deal.tricks_won)],
    }
