"""Sheets for the wall and the tables. Each is a page that prints well, and can be read off the screen."""

from typing import Any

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
from tournaments.domain import schedule
from tournaments.presenters.hall import find_hall
from tournaments.presenters.labels import name_round
from tournaments.presenters.pairings import MatchRow, is_replay, list_by_name, list_pairings, list_sit_outs
from tournaments.presenters.standings import read_standings

from . import overview
from .access import Desk, at_desk

PRINTOUTS = {
    "tables": _("Pairings by table"),
    "names": _("Pairings by name"),
    "slips": _("Score slips"),
    "standings": _("Standings"),
}
# Columns on a slip: for a game that is played to a target, and for any game at most.
_USUAL_DEALS, _MAX_DEALS = 8, 12


@at_desk
def printout(request: HttpRequest, desk: Desk, kind: str) -> HttpResponse:
    """Print the standings or a published round. A draft on the wall would be taken for the real thing."""
    t = desk.t
    if kind not in PRINTOUTS:
        raise Http404
    if kind == "standings":
        standings = read_standings(t, desk.players)
        return _render_printout(request, desk, kind, standings=standings, now=timezone.now())
    if (shown := t.current_round) is None:
        raise Conflict("no-round", gettext("Publish a round first."))
    if (number := overview.asked_round(request)) and number <= len(t.rounds):
        shown = t.rounds[number - 1]
    pairings = list_pairings(t, shown.matches.values(), desk.players)
    sit_outs = list_sit_outs(t, shown, desk.players)
    # In a replay, the round's other tables have long finished.
    replaying = is_replay(t, shown)
    rules = t.plan.terms.rules
    deals = rules.deals + rules.extra_deals if rules.deals else _USUAL_DEALS
    return _render_printout(
        request,
        desk,
        kind,
        round=shown,
        round_name=name_round(t, shown.number),
        time_at=schedule.round_ends_at(t) if shown is t.current_round else None,
        pairings=pairings,
        sit_outs=sit_outs,
        by_name=_list_by_name(list_by_name(pairings), sit_outs),
        slips=[
            (pairing, game + 1, pairing.players[game % 2])
            for pairing in pairings
            for game in range(t.plan.games)
            if (pairing.match.paper or (t.plan.by_arrangement and not pairing.match.arranged))
            and not (pairing.match.forfeit or (replaying and pairing.score))
        ],
        deals=range(1, min(deals, _MAX_DEALS) + 1),
        first_deals=rules.dealer == "alternate",
        rules=" · ".join([name_rule_set(rules.name), *describe_house(rules)]),
    )


@at_desk
def codes(request: HttpRequest, desk: Desk) -> HttpResponse:
    """Print each personal code on a card of its own, since on a slip the opponent would see it."""
    require_organiser(desk.user)
    players = overview.list_players(desk, "in")
    found = codes_of(players)
    cards = [(player, found[player.id]) for player in players if player.id in found]
    return _render_printout(request, desk, "codes", title=_("Personal codes"), codes=cards, hall=find_hall())


def _list_by_name(
    pairings: list[MatchRow], sit_outs: list[tuple[Player, str]]
) -> list[tuple[Player, MatchRow | None, str]]:
    """List each player with their match, or the reason that they have none."""
    lines: list[tuple[Player, MatchRow | None, str]] = [(player, None, why) for player, why in sit_outs]
    waiting = {player for player, _why in sit_outs}
    lines += [(pairing.first, pairing, "") for pairing in pairings if pairing.first not in waiting]
    return sorted(lines, key=lambda line: line[0].name_key)


def _render_printout(request: HttpRequest, desk: Desk, kind: str, **context: Any) -> HttpResponse:
    context.setdefault("title", PRINTOUTS.get(kind))
    context |= {"tournament": desk.tournament, "t": desk.t, "printouts": PRINTOUTS}
    return render(request, f"tournaments/desk/print/{kind}.html", context)
