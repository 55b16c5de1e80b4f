"""Stepping through a game, event by event."""

from typing import Any, get_args

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.signin.access import visitor
from games import labels
from games.domain.decisions import TakeBack
from games.domain.hearings import may_raise_dispute
from games.domain.replay import SEAT_ANGLES, Angle
from games.domain.rulings import allows
from games.presenters.disputes import read_rulings
from games.presenters.replay import Frame, Viewer
from games.presenters.replay_sentences import describe_choices
from games.services import contexts, dispute_access
from games.web.table.picture import picture_context

from .rulings import find_named_case


@never_cache
def replay(request: HttpRequest, game_id: str, sequence: int | None = None) -> HttpResponse:
    user = visitor(request)
    viewer = Viewer(game_id, user)
    game, last = viewer.game, len(viewer.steps)
    asked: Angle = next((angle for angle in get_args(Angle) if angle == request.GET.get("seat")), "all")
    if sequence is None:
        # A finished game opens at its first deal, and a running one at its latest event.
        deal = request.GET.get("deal", "1" if game.outcome else "")
        sequence = next(
            (step.sequence for step in viewer.deals if str(step.after.cards.number) == deal), last
        )
    frame = viewer.frame(sequence, asked)
    is_director = dispute_access.is_director(game, user)
    # A director who came from a dispute stays in it, step after step.
    dispute = find_named_case(request, game) if is_director else None
    context = {
        "game_id": game_id,
        "names": viewer.names,
        "terms": game.setup.terms,
        "origin": contexts.origin_of(game.setup.context, game_id),
        "is_whole": bool(game.outcome),
        "is_paper": game.setup.paper,
        "has_record": bool(game.sheet.record or not game.setup.paper),
        "seat": asked,
        "frame": frame,
        "last": last,
        "previous": sequence - 1,
        "next": sequence + 1 if sequence < last else None,
        "rulings": [r for r in read_rulings(game) if r.sequence <= sequence or asked not in SEAT_ANGLES],
        "is_director": is_director,
        "dispute": dispute,
        "in_dispute": f"&dispute={dispute.number}" if dispute else "",
        "has_disputes": bool(game.disputes.cases),
        "may_take_back": is_director and allows(game, TakeBack(sequence)),
        "may_flag": may_raise_dispute(game, user.player_id if user else None, timezone.now()),
        **_describe_frame(viewer, frame),
        **_list_events(viewer, frame),
    }
    if user and sequence > viewer.last_shown and not game.setup.paper:
        open_disputes = dispute_access.list_disputes_to_rule(game, user)
        if dispute and dispute.number in open_disputes:
            open_disputes = [dispute.number]
        context |= {
            "cards_are_hidden": True,
            "look_refusal": dispute_access.refuse_look(game, user),
            "open_disputes": open_disputes,
        }
    if not game.setup.paper:
        context |= picture_context(frame.play, viewer.names)
    return render(request, "games/replay/replay.html", context)


def _describe_frame(viewer: Viewer, frame: Frame) -> dict[str, Any]:
    rules, names, elder = frame.play.rules, viewer.names, frame.play.elder
    seats = [
        (angle, name if elder is None else f"{name} ({labels.name_role(elder=seat == elder).lower()})")
        for seat, (angle, name) in enumerate(zip(SEAT_ANGLES, names, strict=True))
    ]
    return {
        "angles": [*seats, ("all", _("All cards"))],
        "clocks": list(zip(names, map(labels.show_clock, frame.time_left_ms or ()), strict=False)),
        "choices": describe_choices(frame.legal, rules) if frame.legal else [],
        "scored": [
            (
                names[score.seat],
                score.points,
                labels.label_score(rules, score),
                labels.explain_score(rules, score),
            )
            for score in frame.scored
        ],
    }


def _list_events(viewer: Viewer, frame: Frame) -> dict[str, Any]:
    """List the events of the deal that is shown, and links to the others."""
    now, angle = frame.event.sequence, frame.angle
    starts = [1, *(step.sequence for step in viewer.deals)]
    start = max(each for each in starts if each <= now)
    end = min((each for each in starts if each > now), default=len(viewer.steps) + 1)
    return {
        "deals": [(step.sequence, step.after.cards.number, step.sequence == start) for step in viewer.deals],
        "entries": [
            viewer.entry(step, angle, ahead=step.sequence > now and angle in SEAT_ANGLES)
            for step in viewer.steps[start - 1 : end - 1]
        ],
    }
