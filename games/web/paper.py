"""The pages of a game with real cards: reported results, the score pad and typed records."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.codes.access import acting_player
from games import labels, records
from games.actions import paper as actions
from games.domain.play import GAME
from games.domain.state import GameState
from games.eventlog import store
from games.models import Game
from games.presenters.sheet import write_sheet
from games.services import paper
from games.services.contexts import origin_of
from games.services.names import names_of
from piquet_site.core.errors import Refusal

from .access import find_player_id, require_player_id, table_url
from .paper_table import pad_context, read_seen_pad
from .posting import FormState, press, read_points, submit


@never_cache
def my_table(request: HttpRequest) -> HttpResponse:
    """Send a player to their open paper game, or let them wait for one."""
    player = acting_player(request)
    if player is None:
        return redirect("hall-code")
    games = Game.objects.with_players().filter(paper=True).of(player.id)
    waiting = list(games.unfinished())
    if len(waiting) == 1 and "HX-Request" not in request.headers:
        return redirect("paper-table", waiting[0].id)
    tables = [(game, origin_of(game.context, game.id)) for game in waiting]
    context = {"player": player, "waiting": tables, "played": games.filter(status=Game.Status.CLOSED)[:5]}
    return render(request, "games/paper/my_table.html", context)


@never_cache
def own_table(request: HttpRequest, game_id: str) -> HttpResponse:
    game = store.load(GAME, game_id)
    if game.removed or not game.setup.paper or find_player_id(request, game) not in game.setup.players:
        return redirect("game", game_id)
    return render(request, "games/paper/game.html", {"game_id": game_id})


@require_POST
def report(request: HttpRequest, game_id: str) -> HttpResponse:
    """Report the totals. Those that are questioned or unreadable come back in a form, to be corrected."""
    game = store.load(GAME, game_id)
    data = {"totals": read_points(request), "insist": "insist" in request.POST}
    form = submit(request, actions.ReportResult, data, game_id, require_player_id(request, game))
    if not form.refusal:
        return redirect("paper-table", game_id)
    context = {"game_id": game_id, "names": names_of(game), "form": form}
    if isinstance(form.refusal, paper.DoubtfulTotals):
        first, second = map(int, read_points(request))
        context["said"] = labels.describe_totals((first, second), names_of(game))
    elif not form.errors:
        raise form.refusal  # The table shows how the game now stands.
    return render(request, "games/paper/report.html", context)


@require_POST
def confirm(request: HttpRequest, game_id: str) -> HttpResponse:
    player_id = require_player_id(request, store.load(GAME, game_id))
    press(request, actions.ConfirmResult, {"totals": read_points(request)}, game_id, player_id)
    return redirect("paper-table", game_id)


@require_POST
def note_deal(request: HttpRequest, game_id: str) -> HttpResponse:
    """Write a line on the pad. With `fragment`, answer the pad's script with the lines alone, or the refusal."""
    data: dict[str, Any] = {
        "deal": request.POST.get("deal"),
        "points": None if "strike" in request.POST else read_points(request),
    }
    if seen := request.POST.get("seen"):
        data["seen"] = read_seen_pad(seen)
    try:
        player_id = require_player_id(request, store.load(GAME, game_id))
        press(request, actions.NoteDeal, data, game_id, player_id)
    except Refusal as refusal:
        if "fragment" not in request.POST:
            raise
        return HttpResponse(refusal.message, content_type="text/plain; charset=utf-8", status=refusal.status)
    if "fragment" not in request.POST:
        return redirect("paper-table", game_id)
    game = store.load(GAME, game_id)
    return render(
        request, "games/paper/pad_lines.html", {"paper": pad_context(game, game.seat_of(player_id))}
    )


def typed_record(request: HttpRequest, game_id: str) -> HttpResponse:
    """Show a paper game's record, scored, to its players and directors, and let them attach one."""
    game = store.load(GAME, game_id)
    player_id = require_player_id(request, game)
    paper.require_player_or_director(game, player_id)
    text = paper.read_record(game)
    form = FormState({"record": text or paper.begin_record(game, names_of(game))})
    if request.method == "POST":
        done = _("The record is attached.")
        form = submit(request, actions.AttachRecord, request.POST.dict(), game_id, player_id, done=done)
        if not form.refusal:
            return redirect("paper-record", game_id)
        form = replace(form, errors=form.errors or {"record": form.refusal.message})
    context = {
        "table_url": table_url(game, player_id),
        "form": form,
        "seen": paper.digest_record(game),
        "longest": paper.LONGEST_RECORD,
        "names": names_of(game),
        **_score(game, text),
    }
    return render(request, "games/paper/record.html", context)


def _score(game: GameState, text: str) -> dict[str, Any]:
    try:
        scored = records.score_record(text)
    except records.RecordError:  # None is attached, or it has been erased.
        return {}
    differs = bool(scored.result and game.outcome and scored.result.totals != game.outcome.totals)
    return {"differs": differs, "sheet": write_sheet(scored.view, scored.names)}
