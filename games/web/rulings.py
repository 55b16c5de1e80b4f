"""The page on which a director chooses a ruling, fills it in, sees what it would change, and makes it."""

from typing import Any

import msgspec
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.signin.access import signed_in
from games.actions.disputes import DecisionSerializer, GiveRuling, PreviewRuling
from games.domain.disputes import Case
from games.domain.play import GAME
from games.domain.rulings import MOST_ADJUSTMENT, MOST_SECONDS, position_of
from games.domain.state import GameState
from games.eventlog import store
from games.labels.disputes import describe_position
from games.presenters.disputes import read_disputes
from games.presenters.rulings import DRAW, list_choices, list_kinds
from games.services import dispute_access
from games.services.names import names_of
from piquet_site.core.errors import Conflict, NotFound

from .posting import FormState, read_points, submit

#: In the address, for a ruling that belongs to none of the open disputes.
NO_DISPUTE = "none"


@login_required
def rule(request: HttpRequest, game_id: str) -> HttpResponse:
    """Take a ruling. The address names the dispute, so that a ruling is never filed under another."""
    game, user = store.load(GAME, game_id), signed_in(request)
    if not (asked := request.GET.get("dispute")):
        return _ask_which_dispute(request, game, user)
    case = find_named_case(request, game)
    if case is None and asked != NO_DISPUTE:
        dispute_access.require_reader(game, user)
        raise NotFound("no-such-dispute", _("This game has no such dispute."))

    form, step = FormState((request.POST or request.GET).dict()), request.POST.get("step")
    if step == "rule":
        done = _("The ruling is made, and the players have been told.")
        form = submit(request, GiveRuling, _read_ruling(request, case), game_id, user, done=done)
        if not form.refusal:
            return redirect("disputes", game_id)
    if case and not case.is_open:
        dispute_access.require_reader(game, user)
        messages.error(request, _("That dispute is no longer open, so no ruling was made."))
        return redirect("disputes", game_id)
    if step == "preview":
        form = submit(request, PreviewRuling, _read_ruling(request, case), game_id, user)
    return _draw_form(request, game, case.number if case else None, form)


def find_named_case(request: HttpRequest, game: GameState) -> Case | None:
    """Find the dispute that the address names."""
    return next(
        (case for case in game.disputes.cases if str(case.number) == request.GET.get("dispute")), None
    )


def _read_ruling(request: HttpRequest, case: Case | None) -> dict[str, Any]:
    typed, fields = request.POST.dict(), DecisionSerializer().get_fields()
    decision: dict[str, Any] = {name: text for name, text in typed.items() if name in fields}
    decision["kind"] = request.GET.get("kind")
    if decision["kind"] == "totals":
        decision["totals"] = read_points(request)
    if typed.get("winner") == str(DRAW):
        decision["winner"] = None
    dispute = {"dispute": case.number, "final": "keep_open" not in typed} if case else {}
    return {"decision": decision, "reason": typed.get("reason", ""), "seen": typed.get("seen", ""), **dispute}


def _ask_which_dispute(request: HttpRequest, game: GameState, user: User) -> HttpResponse:
    """Offer the open disputes. With fewer than two there is no choice, so redirect to an address that says which."""
    dispute_access.require_director(game, user)
    open_disputes = dispute_access.list_disputes_to_rule(game, user)
    if len(open_disputes) < 2 and request.method != "POST":
        query = request.GET.copy()
        query["dispute"] = str(open_disputes[0]) if open_disputes else NO_DISPUTE
        return redirect(f"{request.path}?{query.urlencode()}")
    runs_event = dispute_access.runs_event(game, user)
    return _draw(request, game, {"is_choice": True, "open_disputes": open_disputes, "runs_event": runs_event})


def _draw_form(request: HttpRequest, game: GameState, dispute: int | None, form: FormState) -> HttpResponse:
    dispute_access.require_director_of(game, signed_in(request), dispute)
    kinds, kind = list_kinds(game), request.GET.get("kind", "")
    context: dict[str, Any] = {"dispute": dispute, "kinds": kinds}
    if kind in kinds:
        context |= {
            "kind": kind,
            "label": kinds[kind][0],
            "form": form,
            "preview": form.result,
            "typed": list(form.values.items()),
            "choices": list_choices(game, kind),
            "least_points": -MOST_ADJUSTMENT,
            "most_points": MOST_ADJUSTMENT,
            "most_seconds": MOST_SECONDS,
            "has_clock": bool(game.time_left_ms),
        }
        # After a conflict the page shows the game as it now stands, so the form takes the new `seen`.
        if "seen" in request.POST and not isinstance(form.refusal, Conflict):
            context["seen"] = request.POST["seen"]
    elif kind:
        messages.error(request, _("The game has moved on, and no longer allows that ruling."))
    return _draw(request, game, context)


def _draw(request: HttpRequest, game: GameState, context: dict[str, Any]) -> HttpResponse:
    names = names_of(game)
    common = {
        "game_id": game.id,
        "names": names,
        **msgspec.structs.asdict(read_disputes(game)),
        "position": describe_position(position_of(game), names, paper=game.setup.paper),
    }
    return render(request, "games/disputes/rule.html", common | context)
