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
from games.domain.review.findings import Choice, Turn
from games.domain.review.puzzles import COSTLY
from games.labels import Names
from games.presenters.review import Review, read_review
from games.presenters.review_chart import draw_bars
from games.presenters.review_hand import compare, say_change
from games.services.names import names_of
from games.services.replay_access import load_whole
from games.services.review import load_deals, request_review, review_topic

_LESSONS = 3


@never_cache
@require_safe
def review_page(request: HttpRequest, game_id: str) -> HttpResponse:
    user = visitor(request)
    game = load_whole(game_id, user)
    review, names = read_review(game), names_of(game)
    turns = {turn.sequence: turn for deal in load_deals(game_id) for turn in deal.turns}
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
        "notable": COSTLY,
        "is_player": user is not None and user.player_id in game.setup.players,
        "chart": _lay_out_chart(review),
        "lessons": [(names[seat], _find_lessons(review, names, seat, turns)) for seat in engine.SEATS],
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
    changes = [
        judged and say_change(choice.cards, judged.best, is_discard=not choice.trick)
        for judged in (choice.as_known, choice.in_hindsight)
    ]
    return {
        "choice": choice,
        "name": names[choice.seat],
        "angle": SEAT_ANGLES[choice.seat],
        "changes": changes,
    }


def _draw_hand(turn: Turn, choice: Choice, best: engine.Cards) -> dict[str, Any]:
    view = engine.view(turn.before, choice.seat)
    advice = compare(view.hand, choice.cards, best, is_discard=not choice.trick)
    return {"advice": advice, "lead": view.lead and [view.lead], "deal": view.deal_number}


def _find_lessons(
    review: Review, names: Names, seat: engine.Seat, turns: dict[int, Turn]
) -> list[dict[str, Any]]:
    """Find a player's costliest choices."""
    costly = [
        (choice.as_known, choice)
        for deal in review.deals
        for choice in (deal.findings.choices if deal.findings else ())
        if choice.seat == seat and choice.as_known and choice.as_known.cost >= COSTLY
    ]
    return [
        _describe(choice, names) | _draw_hand(turns[choice.sequence], choice, judged.best)
        for judged, choice in sorted(costly, key=lambda each: -each[0].cost)[:_LESSONS]
    ]


def _lay_out_chart(review: Review) -> list[tuple[str, Any]]:
    if review.split is None:
        return []
    splits = {
        _("Deal %(number)s") % {"number": deal.number}: deal.split for deal in review.deals if deal.split
    }
    if len(splits) > 1:
        splits[_("All deals")] = review.split
    return list(zip(splits, draw_bars([(split.cards, split.play) for split in splits.values()]), strict=True))
