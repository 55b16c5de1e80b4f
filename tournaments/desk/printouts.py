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
from games.words.terms import describe_house, name_rule_set
from piquet_base.errors import Conflict
from tournaments.conduct import agenda
from tournaments.public.hall import find_hall
from tournaments.public.standings import read_standings

from . import overview
from .access import Desk, at_desk

PRINTOUTS = {
    "tables": _("Pairings by table"),
    "names": _("Pairings by name"),
    "slips": _("Score slips"),
    "standings": _("Standings"),
}
# A slip has room for so many deals of a game that is played to a target, and at most for the second number.
_USUAL_DEALS, _MOST_DEALS = 8, 12


@at_desk
def printout(request: HttpRequest, desk: Desk, kind: str) -> HttpResponse:
    """Only a published round: a draft on the wall would be taken for the real thing."""
    t = desk.t
    if kind not in PRINTOUTS:
        raise Http404
    if kind == "standings":
        context = {
            "standings": read_standings(t, desk.players),
            "now": timezone.now(),
            "missing": t.unfinished,
        }
        return _sheet(request, desk, kind, PRINTOUTS[kind], **context)
    number = min(overview.asked_round(request) or len(t.rounds), len(t.rounds))
    if not number or not (shown := overview.find_round(desk, number)):
        raise Conflict("no-round", gettext("Publish a round first."))
    rules = t.plan.terms.rules
    deals = rules.deals + rules.extra_deals if rules.deals else _USUAL_DEALS
    return _sheet(
        request,
        desk,
        kind,
        PRINTOUTS[kind],
        round=shown,
        started=t.rounds[number - 1].published_at,
        time_at=agenda.round_ends_at(t) if number == len(t.rounds) else None,
        by_name=_list_by_name(shown),
        slips=[
            (row, game + 1, row.players[game % 2])
            for row in shown.tables
            for game in range(t.plan.games)
            if row.paper and not (row.match and row.match.forfeit)
        ],
        deals=range(1, min(deals, _MOST_DEALS) + 1),
        first_deals=rules.dealer == "alternate",
        rules=" · ".join([name_rule_set(rules.name), *describe_house(rules)]),
    )


@at_desk
def codes(request: HttpRequest, desk: Desk) -> HttpResponse:
    """On cards of their own: on a table's slip, each player would learn the other's."""
    require_organiser(desk.user)
    players = [row.player for row in overview.list_entries(desk, "in")]
    found = codes_of(players)
    cards = [(player, found[player.id]) for player in players if player.id in found]
    return _sheet(request, desk, "codes", _("Personal codes"), codes=cards, hall=find_hall())


def _list_by_name(shown: overview.RoundRows) -> list[tuple[Player, int | None, object]]:
    lines: list[tuple[Player, int | None, object]] = [(player, None, why) for player, why in shown.sit_outs]
    lines += [
        (row.players[seat], row.number, row.players[1 - seat]) for row in shown.tables for seat in (0, 1)
    ]
    return sorted(lines, key=lambda line: overview.alphabetically(line[0]))


def _sheet(request: HttpRequest, desk: Desk, kind: str, title: object, **context: Any) -> HttpResponse:
    context |= {"title": title, "tournament": desk.tournament, "t": desk.t, "printouts": PRINTOUTS}
    return render(request, f"tournaments/desk/print/{kind}.html", context)
