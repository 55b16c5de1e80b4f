"""Stepping through a game, event by event. `games/table/replay.js` draws the steps."""

from typing import get_args

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from accounts.signin.access import visitor
from games.domain.hearings import may_raise_dispute
from games.domain.replay import Angle
from games.labels.phrasebook import write_phrasebook
from games.presenters.disputes import read_rulings
from games.presenters.replay import Viewer
from games.presenters.replay_steps import describe_deal, describe_frame
from games.services import contexts, dispute_access
from games.services.paper import read_record

from .rulings import find_named_case


@never_cache
def replay(request: HttpRequest, game_id: str, sequence: int | None = None) -> HttpResponse:
    user = visitor(request)
    viewer = Viewer(game_id, user)
    game, last, angle = viewer.game, len(viewer.steps), _read_angle(request)
    deals = [(step.sequence, step.after.cards.number) for step in viewer.deals]
    if sequence is None:
        # A finished game opens at its first deal, and a running one at its latest event.
        asked = request.GET.get("deal", "1" if game.outcome else "")
        sequence = next((start for start, number in deals if str(number) == asked), last)
    is_director = dispute_access.is_director(game, user)
    # A director who came from a dispute stays in it, step after step.
    dispute = find_named_case(request, game) if is_director else None
    context = {
        "game_id": game_id,
        "terms": game.setup.terms,
        "origin": contexts.origin_of(game.setup.context, game_id),
        "has_record": not game.setup.paper or bool(read_record(game)),
        "rulings": read_rulings(game),
        "is_director": is_director,
        "dispute": dispute,
        "has_disputes": bool(game.disputes.cases),
        "may_flag": may_raise_dispute(game, user.player_id if user else None, timezone.now()),
        "phrasebook": write_phrasebook(game.cards.rules),
        "boot": {
            "step": describe_frame(viewer, sequence, angle, is_director=is_director),
            "seat": angle,
            "names": viewer.names,
            "last": last,
            "deals": deals,
            "url": reverse("replay", args=[game_id]),
            "dispute": dispute and dispute.number,
            "isPaper": game.setup.paper,
            "isWhole": bool(game.outcome),
        },
    }
    if user and last > viewer.last_shown and not game.setup.paper:
        open_disputes = dispute_access.list_disputes_to_rule(game, user)
        if dispute and dispute.number in open_disputes:
            open_disputes = [dispute.number]
        context |= {
            "cards_are_hidden": True,
            "look_refusal": dispute_access.refuse_look(game, user),
            "open_disputes": open_disputes,
        }
    return render(request, "games/replay/replay.html", context)


@never_cache
@require_GET
def steps(request: HttpRequest, game_id: str, sequence: int) -> HttpResponse:
    """Give the steps from one event to the end of its deal."""
    user = visitor(request)
    viewer = Viewer(game_id, user)
    is_director = dispute_access.is_director(viewer.game, user)
    return JsonResponse(
        {"steps": describe_deal(viewer, sequence, _read_angle(request), is_director=is_director)}
    )


def _read_angle(request: HttpRequest) -> Angle:
    return next((angle for angle in get_args(Angle) if angle == request.GET.get("seat")), "all")
