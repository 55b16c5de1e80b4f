"""The desk's dialogs. They are outside its live parts, so a redraw never loses what is typed in one."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.codes.services import codes_of
from accounts.models import Player
from games.bots import BOTS
from games.labels.computers import name_computer
from piquet_site.core import network
from piquet_site.core.errors import NotFound
from tournaments.domain import draw, drop_in, schedule, swaps
from tournaments.domain.teams import find_team_match
from tournaments.presenters.groups import list_drawn_groups
from tournaments.presenters.hall import find_hall
from tournaments.presenters.labels import name_sit_out
from tournaments.services import ending, entries, teams
from tournaments.services.rounds import find_match

from . import admission, overview
from .access import Desk, at_desk
from .consequences import describe_replay


@at_desk
def player(request: HttpRequest, desk: Desk, player_id: str) -> HttpResponse:
    t = desk.t
    if (who := desk.players.get(player_id)) is None:
        raise Http404
    context = _describe_person(desk, who) if isinstance(who, Player) else _describe_team(desk, player_id)
    if player_id in t.entries:  # A member of a squad has no entry of their own.
        context |= _describe_entry(desk, player_id)
    return _dialog(request, desk, "player", player=who, **context)


def _describe_person(desk: Desk, who: Player) -> dict[str, Any]:
    is_removable = who.id in desk.t.entries and entries.is_removable(desk.t, who.id)
    may_erase = is_removable and admission.may_remove_from_club(desk, who)
    return {
        # A code lasts beyond this event, so its directors do not see it.
        "code": codes_of([who]).get(who.id) if desk.user.is_organiser else None,
        "may_rename": admission.may_rename(desk, who),
        "may_remove_from_club": may_erase,
        "came_with_event": may_erase and admission.was_created_for_event(desk, who),
    }


def _describe_team(desk: Desk, team_id: str) -> dict[str, Any]:
    team = desk.t.teams[team_id]
    return {"squad": [desk.players[each] for each in team.squad], "captain": desk.players.get(team.captain)}


def _describe_entry(desk: Desk, player_id: str) -> dict[str, Any]:
    t, entry = desk.t, desk.t.entries[player_id]
    apart = [other for pair in t.apart if player_id in pair for other in pair if other != player_id]
    byes = sorted(entry.byes.items())
    return {
        "entry": entry,
        "at_paper_table": any(m.paper and player_id in map(t.entrant_of, m.players) for m in t.unfinished),
        "may_return": entries.takes_entry_of(t, player_id, at_desk=True),
        "is_removable": entries.is_removable(t, player_id),
        "bye_rounds": range(len(t.rounds) + 1, t.plan.rounds + 1)
        if t.plan.stage.allows_requested_byes
        else (),
        "byes": [(number, name_sit_out(why)) for number, why in byes if number > len(t.rounds)],
        "apart": sorted((desk.players[other] for other in apart), key=lambda other: other.name_key),
        "others": [other for other in overview.list_players(desk, "in") if other.id != player_id],
    }


@at_desk
def match(request: HttpRequest, desk: Desk, round_number: int, table: int) -> HttpResponse:
    (row,) = overview.list_matches(desk, [find_match(desk.t, round_number, table)])
    return _dialog(request, desk, "match", row=overview.in_teams_order(row), round_number=round_number)


@at_desk
def swap(request: HttpRequest, desk: Desk, player_id: str) -> HttpResponse:
    t = desk.t
    if player_id not in t.entries:
        raise Http404
    if not swaps.is_open_to_swaps(t):
        return _dialog(request, desk, "swap", player=desk.players[player_id])
    sheet = t.draft.sheet if t.draft else t.rounds[-1].sheet
    meetings = () if t.draft else t.rounds[-1].meetings.values()
    played = (each for each in meetings if any(match.counted for match in t.matches_in(each)))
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
    bots = {bot: name_computer(bot) for bot in BOTS}
    return _dialog(request, desk, "add_players", members=members, bots=bots)


@at_desk
def group(request: HttpRequest, desk: Desk, player_id: str) -> HttpResponse:
    if player_id not in desk.t.entries or not desk.t.plan.stage.has_groups:
        raise Http404
    who, groups = desk.players[player_id], enumerate(list_drawn_groups(desk.t, desk.players), 1)
    others = [(number, name, members) for number, (name, members) in groups if who not in members]
    return _dialog(request, desk, "group", player=who, groups=others)


@at_desk
def choose(request: HttpRequest, desk: Desk) -> HttpResponse:
    busy = drop_in.list_busy(desk.t)
    players = [each for each in overview.list_players(desk, "in") if each.id not in busy]
    return _dialog(request, desk, "choose", players=players)


@at_desk
def record(request: HttpRequest, desk: Desk) -> HttpResponse:
    players = [*overview.list_players(desk, "in"), *overview.list_players(desk, "withdrawn")]
    return _dialog(request, desk, "record", players=sorted(players, key=lambda each: each.name_key))


@at_desk
def add_team(request: HttpRequest, desk: Desk) -> HttpResponse:
    return _dialog(request, desk, "add_team")


@at_desk
def line_up(request: HttpRequest, desk: Desk, round_number: int, team_id: str) -> HttpResponse:
    t = desk.t
    if not (meeting := find_team_match(t, round_number, team_id)):
        raise NotFound("no-such-match", _("This team has no match in that round."))
    side, fixed = meeting.players.index(team_id), teams.list_fixed_boards(t, meeting, at_desk=True)
    boards = [
        (
            board.number,
            *(desk.players.get(board.players[each]) for each in (side, 1 - side)),
            board.number in fixed,
        )
        for board in t.boards_of(meeting)
    ]
    squad = dict.fromkeys(filter(None, (*t.teams[team_id].squad, *meeting.line_ups[side])))
    context = {
        "boards": boards,
        "squad": [desk.players[each] for each in squad],
        "is_fixed": len(fixed) == len(boards),
    }
    return _dialog(request, desk, "line_up", team=desk.players[team_id], round_number=round_number, **context)


@at_desk
def team_match(request: HttpRequest, desk: Desk, round_number: int, table: int) -> HttpResponse:
    meeting = teams.find_meeting(desk.t, round_number, table)
    can_swap = round_number == len(desk.t.rounds) and not desk.t.draft and swaps.is_open_to_swaps(desk.t)
    sides = [desk.players[each] for each in meeting.players]
    return _dialog(
        request, desk, "team_match", meeting=meeting, teams=sides, can_swap=can_swap and len(desk.t.field) > 2
    )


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
