"""The desk: one live page, and the address to which its forms post."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST
from django_htmx.http import retarget

from accounts.models import Player
from accounts.players.models import NAME_LENGTH
from accounts.signin.access import require_organiser
from piquet_site.core.errors import Conflict, Refusal
from piquet_site.core.pages import admin_page, page_of
from tournaments.domain import draw, schedule, swaps
from tournaments.domain.evolve import TOURNAMENT
from tournaments.domain.matches import Match
from tournaments.domain.state import TournamentState
from tournaments.presenters.groups import list_drawn_groups
from tournaments.presenters.labels import describe_plan, name_sit_out
from tournaments.presenters.standings import read_standings
from tournaments.services import ending, entries
from tournaments.services.labels import describe_blocker, describe_missing

from . import admission, evening, large, overview, timing
from .access import Desk, at_desk
from .actions.base import Action
from .consequences import describe_replay
from .imports.players_page import import_page
from .printouts import list_printouts


@at_desk
def desk_page(request: HttpRequest, desk: Desk) -> HttpResponse:
    t = desk.t
    # A chosen round is shown only until the next is drafted or published. Then the desk shows that one.
    progress = f"{len(t.rounds)}-{t.draft is not None:d}"
    asked = overview.asked_round(request) if request.GET.get("while", progress) == progress else None
    shown = overview.find_round(desk, asked)
    # A redraw leaves the suggested names alone.
    members = Player.objects.none() if "HX-Request" in request.headers else Player.objects.active().people()
    return admin_page(
        request,
        _choose_template(t),
        desk.tournament,
        tournament=desk.tournament,
        t=t,
        desk=desk,
        progress=progress,
        current=overview.number_current_round(t),
        topic=TOURNAMENT.stream(t.id),
        plan=describe_plan(t.plan),
        round_numbers=range(1, len(t.rounds) + bool(t.draft) + 1),
        faults=overview.list_warnings(t),
        can_swap=swaps.is_open_to_swaps(t) and shown and shown.number == len(t.rounds) + bool(t.draft),
        unseated=[desk.players[player] for player in swaps.list_unseated(t)],
        printouts=list_printouts(t),
        groups=list_drawn_groups(t, desk.players) if t.status == "open" else (),
        takes_entries=entries.takes_entry_of(t, "", at_desk=True),
        is_entered=desk.user.player_id in t.entries,
        members=members.values_list("name", flat=True),
        **_list_round_and_field(request, desk, shown),
        **_list_places(desk),
        **_next_step(desk),
    )


@at_desk
def table_names(request: HttpRequest, desk: Desk, round_number: int, table: int) -> HttpResponse:
    """Tell the keypad who is at a table that the page does not show. The answer is null if there is no such table."""
    match = desk.t.match_at(round_number, table)
    if match is None:
        return JsonResponse(None, safe=False)
    (row,) = overview.list_matches(desk, [match])
    names = [str(player) for player in row.players]
    return JsonResponse(
        {
            "round": str(round_number),
            "seen": row.seen,
            "names": names,
            "game": row.next_game,
            "turned": match.is_turned,
        }
    )


@require_POST
@at_desk
def act(request: HttpRequest, desk: Desk, name: str, actions: Mapping[str, type[Action]]) -> HttpResponse:
    """Run an action. A refusal is drawn inside the form that was sent, so that what was typed stays."""
    if name not in actions:
        raise Http404
    try:
        said = actions[name](data=request.POST).post_for(request, desk)
    except Refusal as error:
        refusal = error
    else:
        return retarget(render(request, "tournaments/desk/answer.html", {"said": said}), "#answer")
    context = {"refusal": refusal, "sent": request.POST}
    if refusal.code == "has-consequences" and request.headers.get("HX-Target") == "answer":
        # A button has no form to ask in.
        response = render(request, "tournaments/desk/dialogs/confirm.html", context, status=refusal.status)
        return retarget(response, "#dialog-body")
    return render(request, "tournaments/desk/answer.html", context, status=refusal.status)


@require_POST
@at_desk
def remove(request: HttpRequest, desk: Desk) -> HttpResponse:
    require_organiser(desk.user)
    # A removed tournament's address can be given to a new one.
    if request.POST.get("tournament") != desk.t.id:
        raise Conflict("changed", _("Nothing was done, because another tournament now has this address."))
    ending.remove(desk.t.id, by=desk.user)
    messages.success(request, _("“%s” is removed.") % desk.tournament)
    return redirect("admin:tournaments_tournament_changelist")


@at_desk
def import_entries(request: HttpRequest, desk: Desk) -> HttpResponse:
    require_organiser(desk.user)
    return import_page(request, lambda players: admission.admit_listed(desk, players))


def _choose_template(t: TournamentState) -> str:
    if t.plan.stage.takes_challenges:
        return "tournaments/desk/ladder.html"
    if t.plan.stage.pairs_free_players:
        return "tournaments/desk/evening.html"
    return "tournaments/desk/teams.html" if t.plan.team_boards else "tournaments/desk/desk.html"


def _list_round_and_field(
    request: HttpRequest, desk: Desk, shown: overview.RoundRows | None
) -> dict[str, Any]:
    """List the tables and the players: all of them, or in a large event a page of those that the search finds."""
    is_large = large.is_large(desk.t)
    text = request.GET.get("find", "").strip()[:NAME_LENGTH] if is_large else ""
    found = large.search(text, shown, desk.players) if text else desk.players.keys()
    limit = large.NAMES_SHOWN if is_large else None
    context: dict[str, Any] = {"is_large": is_large, "find": text}
    for name, status in {"entered": "in", "waiting": "waiting", "withdrawn": "withdrawn"}.items():
        listed = [player for player in overview.list_players(desk, status) if player.id in found]
        context[name] = [(player, desk.t.entries[player.id]) for player in listed[:limit]]
        context[f"more_{name}"] = len(listed) - len(context[name])
    if desk.t.plan.stage.pairs_free_players:
        context |= evening.describe_evening(request, desk, found)
    elif shown:
        matches = [match for match in shown.matches if match.players[0] in found or match.players[1] in found]
        page = page_of(request, matches, large.TABLES_PER_PAGE if is_large else len(matches) or 1)
        sit_outs = () if page.has_next() else shown.sheet.sit_outs.items()
        context |= {
            "round": replace(shown, matches=list(page)),
            "page": page,
            "sit_outs": [(desk.players[one], name_sit_out(why)) for one, why in sit_outs if one in found],
        }
    return context


def _list_places(desk: Desk) -> dict[str, Any]:
    t, is_large = desk.t, large.is_large(desk.t)
    if not t.rounds or t.plan.stage.takes_challenges:
        return {}
    if is_large and (leaders := large.list_leaders(t, desk.players)) is not None:
        return {"rankings": [("", leaders)] if leaders else [], "by_points": True}
    standings = read_standings(t, desk.players)
    return {
        "rankings": [
            (table.name, table.places[: large.NAMES_SHOWN if is_large else None])
            for table in standings.tables
            if table.places
        ],
        "notes": standings.notes,
        "winners": [place.player for place in standings.places if place.rank == 1],
    }


def _next_step(desk: Desk) -> dict[str, Any]:
    t, step = desk.t, overview.find_step(desk.t)
    finish = timing.expect_finish(t, timezone.now()) if step != "add-players" else None
    flagged = overview.list_flagged(desk)
    is_playing = step == "results" or not t.plan.has_rounds
    missing = [row for row in flagged if is_playing and not row.result]
    held = {row.match.key for row in missing if row.is_held}
    playing = [match for match in t.unfinished if match.key not in held] if step == "results" else []
    can_add = t.plan.stage.has_chosen_rounds and not (t.bracket_seeds or t.ended_early)
    own = (
        row.open_game
        for row in missing
        if desk.user.player in row.players and not row.paper and not row.is_held
    )
    return {
        "step": step,
        "last": len(t.rounds),
        "in_play": t.current_round,
        "tie": (tie := schedule.find_open_tie(t) if step == "tie" else None),
        "level": [desk.players[player] for player in tie.players] if tie else [],
        "replay": list(describe_replay(desk, t)) if step == "ruling" else [],
        "coming": len(t.rounds) + 1,
        "total": draw.count_rounds(t),
        "blocker": _describe_missing(t, playing),
        "own_game": next(own, None),
        "unconfirmed": [row.number for row in missing if row.is_unconfirmed],
        "disputed": [row for row in flagged if row.disputed_game],
        "absentees": (absentees := overview.list_absentees(t)),
        "absent_names": admission.join_names(
            [desk.players[player] for player in absentees], large.MAX_SHOWN_WHOLE
        ),
        "without_login": admission.join_names(overview.list_unable_to_sign_in(desk)),
        "too_few": describe_blocker(t, "too-few")
        if t.entries and schedule.find_blocker(t) == "too-few"
        else "",
        "can_pair": schedule.find_blocker(t) is None,
        "starts_at": schedule.next_round_at(t),
        "time_at": schedule.round_ends_at(t),
        "finish": finish,
        "overruns": finish and t.plan.ends_at and finish > t.plan.ends_at,
        "can_drop": can_add and t.plan.rounds > max(len(t.rounds), 1),
        "can_add": can_add,
        "suits_round_robin": not t.rounds and timing.suits_round_robin(t.plan, desk.tournament.players),
    }


def _describe_missing(t: TournamentState, matches: list[Match]) -> str:
    if large.is_large(t) and len(matches) > large.TABLES_PER_PAGE:
        count = len(matches)
        return ngettext("%d table has no result yet.", "%d tables have no result yet.", count) % count
    return describe_missing(t, matches) if matches else ""
