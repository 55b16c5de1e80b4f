"""The desk's dialogs. They are outside its live parts, so a redraw never loses what is typed in one."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.codes.services import codes_of
from accounts.models import Player
from games.bots import BOTS
from piquet_site.core import network
from tournaments.domain import draw, schedule, swaps
from tournaments.presenters.hall import find_hall
from tournaments.presenters.labels import name_sit_out
from tournaments.services import ending, entries
from tournaments.services.rounds import find_match

from . import admission, overview
from .access import Desk, at_desk
from .consequences import describe_replay


@at_desk
def player(request: HttpRequest, desk: Desk, player_id: str) -> HttpResponse:
    t = desk.t
    if player_id not in t.entries:
        raise Http404
    entry, who = t.entries[player_id], desk.players[player_id]
    apart = [other for pair in t.apart if player_id in pair for other in pair if other != player_id]
    return _dialog(
        request,
        desk,
        "player",
        player=who,
        entry=entry,
        # A code lasts beyond this event, so its directors do not see it.
        code=codes_of([who]).get(player_id) if desk.user.is_organiser else None,
        at_paper_table=any(player_id in match.players and match.paper for match in t.unfinished),
        may_return=entries.takes_entry_of(t, player_id, at_desk=True),
        is_removable=(is_removable := entries.is_removable(t, player_id)),
        may_rename=admission.may_rename(desk, who),
        may_remove_from_club=(may_erase := is_removable and admission.may_remove_from_club(desk, who)),
        came_with_event=may_erase and admission.was_created_for_event(desk, who),
        bye_rounds=range(len(t.rounds) + 1, t.plan.rounds + 1) if t.plan.stage.allows_requested_byes else (),
        byes=[
            (number, name_sit_out(why))
            for number, why in sorted(entry.byes.items())
            if number > len(t.rounds)
        ],
        apart=sorted((desk.players[other] for other in apart), key=lambda other: other.name_key),
        others=[other for other in overview.list_players(desk, "in") if other != who],
    )


@at_desk
def match(request: HttpRequest, desk: Desk, round_number: int, table: int) -> HttpResponse:
    (row,) = overview.list_matches(desk, [find_match(desk.t, round_number, table)])
    return _dialog(request, desk, "match", row=row, round_number=round_number)


@at_desk
def swap(request: HttpRequest, desk: Desk, player_id: str) -> HttpResponse:
    t = desk.t
    if player_id not in desk.players:
        raise Http404
    if not swaps.is_open_to_swaps(t):
        return _dialog(request, desk, "swap", player=desk.players[player_id])
    sheet = t.draft.sheet if t.draft else t.rounds[-1].sheet
    played = () if t.draft else (match for match in t.rounds[-1].matches.values() if match.counted)
    movable = swaps.list_swappable(t) - {player_id, *(player for match in played for player in match.players)}
    bye = next((player for player, why in sheet.sit_outs.items() if why == "bye"), None)
    return _dialog(
        request,
        desk,
        "swap",
        player=desk.players[player_id],
        others=sorted((desk.players[each] for each in movable), key=lambda other: other.name_key),
        bye=bye,
        is_late=player_id not in sheet.players,
        has_bye=t.draft and len(draw.list_available(t)) % 2,
        coming=sheet.round,
    )


@at_desk
def add_players(request: HttpRequest, desk: Desk) -> HttpResponse:
    entered = [entry.player for entry in desk.t.entries.values() if entry.status == "in"]
    members = Player.objects.active().people().exclude(id__in=entered)
    return _dialog(request, desk, "add_players", members=members, bots=list(BOTS))


@at_desk
def ruling(request: HttpRequest, desk: Desk) -> HttpResponse:
    return _dialog(request, desk, "ruling", replay=list(describe_replay(desk, desk.t)))


@at_desk
def tie(request: HttpRequest, desk: Desk) -> HttpResponse:
    found = schedule.find_open_tie(desk.t)
    level = [desk.players[each] for each in found.players] if found else []
    return _dialog(request, desk, "tie", tie=found, level=level)


@at_desk
def hall(request: HttpRequest, desk: Desk) -> HttpResponse:
    return _dialog(request, desk, "hall", hall=find_hall(), addresses=network.offered_urls())


@at_desk
def end(request: HttpRequest, desk: Desk) -> HttpResponse:
    may_remove = desk.user.is_organiser and ending.is_removable(desk.t)
    return _dialog(request, desk, "end", may_remove=may_remove)


def _dialog(request: HttpRequest, desk: Desk, name: str, **context: Any) -> HttpResponse:
    if "HX-Request" not in request.headers:  # On its own a dialog has no script, and would save nothing.
        return redirect("desk", desk.tournament.slug)
    context |= {"tournament": desk.tournament, "t": desk.t, "desk": desk}
    return render(request, f"tournaments/desk/dialogs/{name}.html", context)
