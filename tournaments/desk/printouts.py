"""Sheets for the wall and the tables. Each is a page that prints well, and can be read off the screen."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.codes.services import codes_of
from accounts.models import Player
from accounts.signin.access import require_organiser
from games.labels.terms import describe_house, name_rule_set
from piquet_site.core.errors import Conflict
from tournaments.domain import hall, schedule
from tournaments.domain.standings import rank_table
from tournaments.domain.state import TournamentState
from tournaments.presenters.groups import list_drawn_groups
from tournaments.presenters.hall import find_hall
from tournaments.presenters.labels import name_round
from tournaments.presenters.pairings import MatchRow, is_replay, list_by_name, list_pairings, list_sit_outs
from tournaments.presenters.prizes import read_prizes
from tournaments.presenters.scores import show_score
from tournaments.presenters.standings import read_standings
from tournaments.presenters.teams import list_team_matches, read_individuals
from tournaments.services.entrants import Entrant
from tournaments.services.labels import show_points

from . import overview
from .access import Desk, at_desk

PRINTOUTS = {
    "tables": _("Pairings by table"),
    "names": _("Pairings by name"),
    "slips": _("Score slips"),
    "team-sheets": _("Team sheets"),
    "groups": _("Group tables"),
    "standings": _("Standings"),
    "prizes": _("Prize list"),
    "cards": _("Table cards"),
}
# Columns on a slip: for a game that is played to a target, and for any game at most.
_USUAL_DEALS, _MAX_DEALS = 8, 12
#: Where there are no rounds, slips are printed blank. So many fill two pages.
_BLANK_SLIPS = 10


class GroupLine(NamedTuple):
    player: Entrant
    #: Against each of the group. None marks the player's own column.
    scores: list[str | None]
    points: str
    place: str


def list_printouts(t: TournamentState) -> dict[str, Any]:
    """List those that this tournament has now."""
    published = bool(t.rounds) and t.plan.has_rounds
    in_a_hall = t.plan.venue != "online" and not t.plan.by_arrangement
    offered = {
        "tables": published and not t.teams,
        "names": published,
        "slips": published or (in_a_hall and not t.plan.has_rounds),
        "team-sheets": published and t.teams,
        "groups": published and t.plan.stage.has_groups,
        "standings": t.rounds,
        "prizes": t.prizes,
        "cards": in_a_hall and t.status in ("open", "running"),
    }
    return {kind: name for kind, name in PRINTOUTS.items() if offered[kind]}


@at_desk
def printout(request: HttpRequest, desk: Desk, kind: str) -> HttpResponse:
    """Print the standings or a published round. A draft on the wall would be taken for the real thing."""
    t = desk.t
    if kind not in PRINTOUTS:
        raise Http404
    context: dict[str, Any]
    if kind == "standings":
        context = {"standings": read_standings(t, desk.players), "now": timezone.now()}
        context |= {"individuals": read_individuals(t, desk.players)} if t.teams else {}
    elif kind == "prizes" and t.prizes:
        context = {"prizes": read_prizes(t, desk.players), "now": timezone.now()}
    elif kind == "cards":
        context = {"tables": _list_tables(t), "hall": find_hall()}
    elif kind == "slips" and not t.plan.has_rounds:
        context = {"slips": [(None, 1, None)] * _BLANK_SLIPS}
    elif not t.rounds:
        raise Conflict("no-round", gettext("Publish a round first."))
    elif kind not in list_printouts(t):
        raise Conflict("no-printout", gettext("This tournament has no such printout."))
    elif kind == "groups":
        context = {"groups": _list_group_tables(desk), "now": timezone.now()}
    else:
        context = _describe_round(desk, overview.asked_round(request))
    return _render_printout(request, desk, kind, **context, **_describe_rules(t))


def _describe_round(desk: Desk, number: int | None) -> dict[str, Any]:
    t = desk.t
    shown = t.rounds[number - 1] if number and number <= len(t.rounds) else t.current_round or t.rounds[-1]
    pairings = [
        overview.in_teams_order(row) for row in list_pairings(t, shown.matches.values(), desk.players)
    ]
    sit_outs = list_sit_outs(t, shown, desk.players)
    # In a replay, the round's other tables have long finished.
    replaying = is_replay(t, shown)
    return {
        "round": shown,
        "round_name": name_round(t, shown.number),
        "time_at": schedule.round_ends_at(t) if shown is t.current_round else None,
        "pairings": pairings,
        "team_matches": list_team_matches(t, shown, desk.players) if t.teams else (),
        "sit_outs": sit_outs,
        "by_name": _list_by_name(
            list_by_name(list_pairings(t, shown.matches.values(), desk.players)), sit_outs
        ),
        "slips": [
            (pairing, game + 1, desk.players[pairing.match.players[game % 2]])
            for pairing in pairings
            for game in range(t.plan.games)
            if (pairing.match.paper or (t.plan.by_arrangement and not pairing.match.arranged))
            and not (pairing.match.forfeit or (replaying and pairing.score))
        ],
    }


def _describe_rules(t: TournamentState) -> dict[str, Any]:
    rules = t.plan.terms.rules
    deals = rules.deals + rules.extra_deals if rules.deals else _USUAL_DEALS
    return {
        "deals": range(1, min(deals, _MAX_DEALS) + 1),
        "first_deals": rules.dealer == "alternate",
        "rules": " · ".join([name_rule_set(rules.name), *describe_house(rules)]),
    }


def _list_tables(t: TournamentState) -> list[int]:
    """List the numbers of the tables that the entrants can fill, with any that are fixed or in use."""
    needed = max(-(-(len(t.entries) - len(t.withdrawn)) // 2), 1) * (t.plan.team_boards or 1)
    others = [
        *(entry.seating.table for entry in t.entries.values()),
        *(match.table for match in t.unfinished),
    ]
    own = (
        number
        for number in range(t.plan.first_table, t.plan.first_table + needed)
        if not t.section or hall.owns_table(t, number)
    )
    return sorted({*own, *filter(None, others)})


def _list_group_tables(desk: Desk) -> list[tuple[str, list[GroupLine]]]:
    """List each group's players in a fixed order, so that results can be written in by hand."""
    t = desk.t
    rows = {row.player: row for row in rank_table(t)}
    decided = (
        each for its_round in t.table_rounds for each in its_round.meetings.values() if t.result_of(each)
    )
    scores = {
        (each.players[seat], each.players[1 - seat]): show_score(t, each, seat)
        for each in decided
        for seat in (0, 1)
    }

    def write_line(one: Entrant, members: Sequence[Entrant]) -> GroupLine:
        against = [None if one == other else scores.get((one.id, other.id), "") for other in members]
        row = rows.get(one.id) if any(against) else None
        return GroupLine(one, against, show_points(row.points) if row else "", str(row.rank) if row else "")

    groups = list_drawn_groups(t, desk.players)
    return [(name, [write_line(one, members) for one in members]) for name, members in groups]


@at_desk
def codes(request: HttpRequest, desk: Desk) -> HttpResponse:
    """Print each personal code on a card of its own, since on a slip the opponent would see it."""
    require_organiser(desk.user)
    entered = (
        each for entrant in overview.list_players(desk, "in") for each in desk.t.players_of(entrant.id)
    )
    players = [player for each in entered if isinstance(player := desk.players[each], Player)]
    found = codes_of(players)
    cards = [(player, found[player.id]) for player in players if player.id in found]
    return _render_printout(request, desk, "codes", title=_("Personal codes"), codes=cards, hall=find_hall())


def _list_by_name(
    pairings: list[MatchRow], sit_outs: list[tuple[Entrant, str]]
) -> list[tuple[Entrant, MatchRow | None, str]]:
    """List each player with their match, or the reason that they have none."""
    lines: list[tuple[Entrant, MatchRow | None, str]] = [(player, None, why) for player, why in sit_outs]
    waiting = {player for player, _why in sit_outs}
    lines += [(pairing.first, pairing, "") for pairing in pairings if pairing.first not in waiting]
    return sorted(lines, key=lambda line: line[0].name_key)


def _render_printout(request: HttpRequest, desk: Desk, kind: str, **context: Any) -> HttpResponse:
    context.setdefault("title", PRINTOUTS.get(kind))
    context |= {"tournament": desk.tournament, "t": desk.t, "desk": desk, "printouts": list_printouts(desk.t)}
    return render(request, f"tournaments/desk/print/{kind}.html", context)
