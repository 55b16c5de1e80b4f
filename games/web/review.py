"""Where the points of a finished game were lost, and what best play would have brought."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.signin.access import signed_in, visitor
from games import engine
from games.domain.replay import SEAT_ANGLES
from games.domain.review.findings import Choice
from games.labels import Names
from games.presenters.review import Review, read_review
from games.presenters.review_chart import draw_bars
from games.services.names import names_of
from games.services.replay_access import load_whole
from games.services.review import request_review, review_topic

# Smaller costs are within the estimate's own noise.
_NOTABLE = 2
_LESSONS = 3


@never_cache
@require_safe
def review_page(request: HttpRequest, game_id: str) -> HttpResponse:
    game = load_whole(game_id, visitor(request))
    review, names = read_review(game), names_of(game)
    done = [deal for deal in review.deals if deal.findings]
    deal = next(
        (deal for deal in done if str(deal.number) == request.GET.get("deal")), next(iter(done), None)
    )
    context = {
        "game_id": game_id,
        "topic": review_topic(game_id),
        "names": names,
        "terms": game.setup.terms,
        "review": review,
        "done": done,
        "deal": deal,
        "notable": _NOTABLE,
        "chart": _lay_out_chart(review),
        "lessons": [(names[seat], _find_lessons(review, names, seat)) for seat in engine.SEATS],
    }
    if deal and deal.findings:
        line = deal.findings.best_line.cards if deal.findings.best_line else ()
        context["rows"] = [_describe(choice, names) for choice in deal.findings.choices]
        context["best_tricks"] = [line[start : start + 2] for start in range(0, len(line), 2)]
    return render(request, "games/review/review.html", context)


@require_POST
@login_required
def ask_for_review(request: HttpRequest, game_id: str) -> HttpResponse:
    request_review(game_id, signed_in(request))
    return redirect("review", game_id)


def _describe(choice: Choice, names: Names) -> dict[str, Any]:
    return {"choice": choice, "name": names[choice.seat], "angle": SEAT_ANGLES[choice.seat]}


def _find_lessons(review: Review, names: Names, seat: engine.Seat) -> list[dict[str, Any]]:
    """Find a player's costliest choices."""
    costly = [
        (choice.as_known.cost, _describe(choice, names) | {"deal": deal.number})
        for deal in review.deals
        for choice in (deal.findings.choices if deal.findings else ())
        if choice.seat == seat and choice.as_known and choice.as_known.cost >= _NOTABLE
    ]
    return [row for _cost, row in sorted(costly, key=lambda each: -each[0])[:_LESSONS]]


def _lay_out_chart(review: Review) -> list[tuple[str, Any]]:
    if review.split is None:
        return []
    splits = {
        _("Deal %(number)s") % {"number": deal.number}: deal.split for deal in review.deals if deal.split
    }
    if len(splits) > 1:
        splits[_("All deals")] = review.split
    return list(zip(splits, draw_bars([(split.cards, split.play) for split in splits.values()]), strict=True))
