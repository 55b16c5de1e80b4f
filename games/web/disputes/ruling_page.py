"""The page on which a director chooses a ruling, fills it in, sees what it would change, and makes it."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.signin.access import signed_in
from games.domain.disputes import Case
from games.domain.play import GAME
from games.domain.rulings import position_of
from games.domain.seen import fingerprint
from games.domain.state import GameState
from games.eventlog import store
from games.labels.disputes import describe_position
from games.presenters.disputes import read_docket
from games.services import dispute_access, disputes
from games.services.names import names_of
from games.services.ruling_preview import preview_ruling
from piquet_site.core.errors import Conflict, NotFound
from piquet_site.core.once import acts_once

from .forms import RulingForm, list_kinds

#: In the address, for a ruling that belongs to none of the open disputes.
NO_DISPUTE = "none"


@login_required
@acts_once
def rule(request: HttpRequest, game_id: str) -> HttpResponse:
    """The address names the dispute, so that a ruling is never filed under another."""
    game, user = store.load(GAME, game_id), signed_in(request)
    asked = request.GET.get("dispute", "")
    if not asked:
        return _ask_which(request, game, user)
    if asked == NO_DISPUTE:
        return _take_ruling(request, game, user, None)
    dispute_access.require_reader(game, user)
    case = find_named_case(request, game)
    if case is None:
        raise NotFound("no-such-dispute", _("This game has no such dispute."))
    if not case.is_open:
        messages.error(request, _("That dispute is no longer open, so no ruling was made."))
        return redirect("disputes", game_id)
    return _take_ruling(request, game, user, case.number)


def find_named_case(request: HttpRequest, game: GameState) -> Case | None:
    return next(
        (case for case in game.disputes.cases if str(case.number) == request.GET.get("dispute")), None
    )


def _ask_which(request: HttpRequest, game: GameState, user: User) -> HttpResponse:
    """With one dispute open or none there is nothing to choose, and the address only has to say so."""
    dispute_access.require_director(game, user)
    hearings = dispute_access.list_hearings(game, user)
    if len(hearings) < 2 and request.method != "POST":
        query = request.GET.copy()
        query["dispute"] = str(hearings[0]) if hearings else NO_DISPUTE
        return redirect(f"{request.path}?{query.urlencode()}")
    context = {
        "hearings": hearings,
        "may_stand_apart": dispute_access.runs_event(game, user),
        "is_choice": True,
    }
    return _draw(request, game, context)


def _take_ruling(request: HttpRequest, game: GameState, user: User, dispute: int | None) -> HttpResponse:
    dispute_access.require_hearing(game, user, dispute)
    kinds, kind = list_kinds(game), request.GET.get("kind", "")
    context: dict[str, Any] = {"dispute": dispute, "kinds": kinds}
    if kind in kinds:
        form = RulingForm(game, kind, dispute, request.POST.copy() or None, initial=request.GET.dict())
        context |= {"form": form, "label": kinds[kind][0]}
        step = request.POST.get("step")
        try:
            if step == "rule" and form.is_valid():
                disputes.give_ruling(game.id, user, form.proposal())
                messages.success(request, _("The ruling is made, and the players have been told."))
                return redirect("disputes", game.id)
            if step == "preview" and form.is_valid():
                context["preview"] = preview_ruling(game.id, user, form.proposal())
        except Conflict as conflict:  # Shown beside the form, so that the reason need not be typed again.
            form.add_error(None, conflict.message)
            form.data["seen"] = fingerprint(game)  # type: ignore[index]
    elif kind:
        messages.error(request, _("The game has moved on, and no longer allows that ruling."))
    return _draw(request, game, context)


def _draw(request: HttpRequest, game: GameState, context: dict[str, Any]) -> HttpResponse:
    names = names_of(game)
    common = {
        "game_id": game.id,
        "names": names,
        "docket": read_docket(game),
        "position": describe_position(position_of(game), names, paper=game.setup.paper),
    }
    return render(request, "games/disputes/rule.html", common | context)
