"""What opens over the desk. A dialog is outside the live parts, so a redraw never takes what is typed in it."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.codes.services import codes_of
from accounts.models import Player
from games.bots import BOTS
from tournaments.conduct import draw, entries
from tournaments.conduct.bracket import find_reseatings
from tournaments.conduct.rounds import find_match
from tournaments.public.hall import find_hall
from tournaments.public.words import name_sit_out

from . import overview
from .access import Desk, at_desk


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
        may_return=entries.takes_entry_of(t, player_id),
        bye_rounds=range(len(t.rounds) + 1, t.plan.rounds + 1) if t.plan.format == "swiss" else (),
        byes=[
            (number, name_sit_out(why))
            for number, why in sorted(entry.byes.items())
            if number > len(t.rounds)
        ],
        apart=[desk.players[other] for other in sorted(apart)],
        others=[row.player for row in overview.list_entries(desk, "in") if row.player != who],
    )


@at_desk
def match(request: HttpRequest, desk: Desk, round_number: int, table: int) -> HttpResponse:
    (row,) = overview.list_matches(desk, [find_match(desk.t, round_number, table)])
    return _dialog(request, desk, "match", row=row, round_number=round_number)


@at_desk
def swap(request: HttpRequest, desk: Desk, player_id: str) -> HttpResponse:
    field = draw.swiss_field(desk.t)
    if player_id not in desk.players:
        raise Http404
    others = sorted((desk.players[each] for each in field if each != player_id), key=overview.alphabetically)
    context = {"player": desk.players[player_id], "others": others, "has_bye": len(field) % 2}
    return _dialog(request, desk, "swap", coming=len(desk.t.rounds) + 1, **context)


@at_desk
def add_players(request: HttpRequest, desk: Desk) -> HttpResponse:
    entered = [row.player.id for row in overview.list_entries(desk, "in")]
    members = Player.objects.active().people().exclude(id__in=entered)
    return _dialog(request, desk, "add_players", members=members, bots=list(BOTS))


@at_desk
def ruling(request: HttpRequest, desk: Desk) -> HttpResponse:
    changes = [
        (
            change,
            [desk.players[each] for each in find_match(desk.t, change.round, change.table).players],
            [desk.players[each] for each in change.players or ()],
        )
        for change in find_reseatings(desk.t)
    ]
    return _dialog(request, desk, "ruling", changes=changes)


@at_desk
def hall(request: HttpRequest, desk: Desk) -> HttpResponse:
    return _dialog(request, desk, "hall", hall=find_hall())


@at_desk
def cancel(request: HttpRequest, desk: Desk) -> HttpResponse:
    return _dialog(request, desk, "cancel")


def _dialog(request: HttpRequest, desk: Desk, name: str, **context: Any) -> HttpResponse:
    context |= {"tournament": desk.tournament, "t": desk.t}
    return render(request, f"tournaments/desk/dialogs/{name}.html", context)
