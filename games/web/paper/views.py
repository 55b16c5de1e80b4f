from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.codes.access import acting_player
from games import labels, records
from games.domain.paper_sheet import MOST_POINTS, Totals
from games.domain.play import GAME
from games.domain.state import GameState
from games.eventlog import store
from games.eventlog.texts import read_texts
from games.models import Game
from games.services import paper
from games.services.contexts import origin_of
from games.services.names import names_of
from games.services.paper_access import own_player_id, player_at, table_url
from games.web.table.picture import picture_context
from piquet_site.core.errors import Refusal
from piquet_site.core.once import acts_once

from .forms import DealForm, PointsForm, RecordForm
from .page import pad_context


@never_cache
def my_table(request: HttpRequest) -> HttpResponse:
    """Where the hall's page leads: to the player's open paper game, or to wait for one."""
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
    if not game.setup.paper or player_at(request, game) not in game.setup.players:
        return redirect("game", game_id)
    return render(request, "games/paper/game.html", {"game_id": game_id})


@require_POST
@acts_once
def report(request: HttpRequest, game_id: str) -> HttpResponse:
    game = store.load(GAME, game_id)
    player_id, totals = own_player_id(request, game), _read_points(request, game)
    try:
        paper.report_result(game_id, player_id, totals, insist="insist" in request.POST)
    except paper.DoubtfulTotals as doubt:
        names = names_of(game)
        context = {
            "game_id": game_id,
            "doubt": doubt.message,
            "form": PointsForm(names, request.POST),
            "totals": totals,
            "said": labels.describe_totals(totals, names),
        }
        return render(request, "games/paper/doubt.html", context)
    return redirect("paper-table", game_id)


@require_POST
def confirm(request: HttpRequest, game_id: str) -> HttpResponse:
    game = store.load(GAME, game_id)
    paper.confirm_result(game_id, own_player_id(request, game), _read_points(request, game))
    return redirect("paper-table", game_id)


@require_POST
def note_deal(request: HttpRequest, game_id: str) -> HttpResponse:
    """The pad's script asks for the pad's lines alone in return, or for why the line was refused."""
    game = store.load(GAME, game_id)
    try:
        player_id, form = own_player_id(request, game), DealForm(names_of(game), request.POST)
        if not form.is_valid():
            raise _bad_points()
        points = None if "strike" in request.POST else form.points
        game = paper.note_deal(game_id, player_id, form.cleaned_data["deal"], points, seen=form.seen_deals)
    except Refusal as refusal:
        if "fragment" not in request.POST:
            raise
        return HttpResponse(refusal.message, content_type="text/plain; charset=utf-8", status=refusal.status)
    if "fragment" in request.POST:
        context = {"paper": pad_context(game, game.seat_of(player_id))}
        return render(request, "games/paper/pad_lines.html", context)
    return redirect("paper-table", game_id)


def typed_record(request: HttpRequest, game_id: str) -> HttpResponse:
    """Show a paper game's record, scored, to its players and directors, and let them attach one."""
    game = store.load(GAME, game_id)
    player_id = own_player_id(request, game)
    paper.require_party(game, player_id)
    text = read_texts([game.sheet.record])[game.sheet.record.id] if game.sheet.record else ""
    shown = game.sheet.record.id if game.sheet.record else ""
    initial = {"record": text or paper.begin_record(game, names_of(game)), "replacing": shown}
    form = RecordForm(request.POST.copy() or None, initial=initial)
    if form.is_valid():
        try:
            typed = form.cleaned_data
            paper.attach_record(game_id, player_id, typed["record"], replacing=typed["replacing"])
        except Refusal as refusal:  # Shown beside the text, which took long to type.
            form.add_error("record", refusal.message)
            form.data["replacing"] = shown  # type: ignore[index]
        else:
            messages.success(request, _("The record is attached."))
            return redirect("paper-record", game_id)
    context = {
        "table_url": table_url(game, player_id),
        "form": form,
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
    return {"differs": differs, **picture_context(scored.view, scored.names)}


def _read_points(request: HttpRequest, game: GameState) -> Totals:
    form = PointsForm(names_of(game), request.POST)
    if not form.is_valid():
        raise _bad_points()
    return form.points


def _bad_points() -> Refusal:
    return Refusal(
        "bad-points", _("Give each player a whole number from 0 to %(most)s.") % {"most": MOST_POINTS}
    )
