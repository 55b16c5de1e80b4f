"""A tournament's tabs. Each takes the same few queries, whatever the size of the field."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts.signin.access import visitor
from piquet_site.core.downloads import send_spreadsheet
from piquet_site.core.pages import page_of
from tournaments.domain.bracket import find_bracket
from tournaments.domain.state import Entry, TournamentState
from tournaments.files import exports
from tournaments.files.results_export import results_rows
from tournaments.models import Tournament
from tournaments.presenters import cards, labels
from tournaments.presenters.boards import list_boards, read_board
from tournaments.presenters.brackets import draw_bracket
from tournaments.presenters.crosstable import draw_crosstable
from tournaments.presenters.evening import Evening
from tournaments.presenters.groups import list_drawn_groups
from tournaments.presenters.ladder import list_results, present_ladder
from tournaments.presenters.listing import current_tournaments, listed_tournaments
from tournaments.presenters.notes import explain_no_winner
from tournaments.presenters.pairings import add_forecasts, list_pairings
from tournaments.presenters.podium import read_podium
from tournaments.presenters.prizes import prize_rows
from tournaments.presenters.rounds import read_round
from tournaments.presenters.teams import TeamMatchRow, list_squad, list_team_matches, read_individuals
from tournaments.services.entrants import Entrant, entrants_by_id
from tournaments.services.queries import find_tournament

from .frame import Source, tab_view

_EXPORTS = {"standings": exports.standings_rows, "results": results_rows, "prizes": prize_rows}


def tournament_list(request: HttpRequest) -> HttpResponse:
    past = listed_tournaments().filter(status__in=[Tournament.Status.FINISHED, Tournament.Status.CANCELLED])
    context = {
        "current": current_tournaments(visitor(request)),
        "page": page_of(request, past.select_related("section__title")),
    }
    return render(request, "tournaments/list.html", context)


@tab_view
def tournament_page(source: Source) -> dict[str, Any]:
    t = source.t
    if t.plan.stage.takes_challenges:
        return {"tab": "ladder", "podium": read_podium(t), **present_ladder(t, source.players)}
    if not (t.rounds or t.opened_at):
        return _list_entrants(source)
    bracket = find_bracket(t)
    return {
        "tab": "standings",
        "standings": source.standings,
        "page": None if source.standings.groups else source.page_of(source.standings.places),
        "evening": Evening(t, source.players),
        "match_now": _find_only_match(source),
        "trees": draw_bracket(t, source.players),
        "totals": labels.explain_totals(t.plan),
        "podium": read_podium(t, source.standings),
        "no_winner": explain_no_winner(bracket) if bracket else "",
    }


def _find_only_match(source: Source) -> TeamMatchRow | None:
    """Find the match in hand between two clubs, whose boards say more than a table of two rows."""
    t = source.t
    if len(t.teams) != 2 or not t.current_round or (t.plan.stage.needs_teams and t.finished_at):
        return None
    return next(iter(list_team_matches(t, t.current_round, source.players)), None)


def _list_entrants(source: Source) -> dict[str, Any]:
    t, players = source.t, source.players
    page = source.page_of(list(_number_entrants(t, players)))
    groups = list_drawn_groups(t, players)
    return {
        "tab": "entrants",
        "page": page,
        "rows": [(*row, list_squad(t, row[1].id, players) if t.teams else ()) for row in page],
        "groups": groups if all(members for _name, members in groups) else (),
    }


def _number_entrants(t: TournamentState, players: labels.Entrants) -> Iterator[tuple[int, Entrant, Entry]]:
    """Number the entrants by rating, then the waiting list in its order. Equal ratings share a number."""
    entered = [entry for entry in t.entries.values() if entry.status == "in"]
    entered.sort(key=lambda entry: (-entry.rating, players[entry.player].name_key))
    waiting = [entry for entry in t.entries.values() if entry.status == "waiting"]
    shared: dict[int, int] = {}
    for number, entry in enumerate([*entered, *waiting], 1):
        shown = shared.setdefault(entry.rating, number) if entry.status == "in" else number
        yield shown, players[entry.player], entry


@tab_view
def round_page(source: Source, number: int) -> dict[str, Any] | None:
    t = source.t
    if t.plan.stage.takes_challenges:
        return {"tab": "challenges", "page": source.page_of(list_results(t, source.players))}
    if not t.plan.has_rounds:
        evening = Evening(t, source.players)
        finished = source.page_of(evening.finished)
        results = list_pairings(t, list(finished), source.players)
        return {"tab": "games", "evening": evening, "page": finished, "results": results}
    if (current := t.current_round) is None:
        return None
    # With no number, or that of a round that was taken back, the page shows whichever round is current.
    shown = t.rounds[number - 1] if 0 < number <= len(t.rounds) else current
    tables = source.page_of(list(shown.meetings.values()))
    view = read_round(t, shown, source.players, list(tables))
    pairings = list(add_forecasts(t, view.pairings))
    return {
        "tab": "round",
        "shown": shown,
        "boards": list_boards(t, shown),
        "page": tables,
        "round": replace(view, pairings=pairings),
        "has_forecast": any(pairing.chances for pairing in pairings),
    }


@tab_view
def board_page(source: Source, round_number: int, number: int) -> dict[str, Any]:
    board = read_board(source.t, round_number, number)
    lines = source.page_of(board.lines)
    return {
        "tab": "board",
        "board": board,
        "boards": list_boards(source.t, source.t.rounds[round_number - 1]),
        "hands": [(_("Elder"), board.elder), (_("Younger"), board.younger), (_("The stock"), board.stock)],
        "page": lines,
        "lines": [(line, source.players[line.elder], source.players[line.younger]) for line in lines],
    }


@tab_view
def crosstable_page(source: Source) -> dict[str, Any] | None:
    if not source.t.table_rounds or source.t.plan.stage.takes_challenges:
        return None
    places = None if source.standings.groups else source.page_of(source.standings.places)
    cross = draw_crosstable(source.t, source.standings, places)
    return {"tab": "crosstable", "page": places, "cross": cross, "standings": source.standings}


@tab_view
def card_page(source: Source, player_id: str) -> dict[str, Any]:
    if (card := cards.read_card(source.t, source.standings, player_id)) is None:
        raise Http404
    return {"tab": "card", "title": card.player.name, "card": card}


@tab_view
def individuals_page(source: Source) -> dict[str, Any] | None:
    if not source.t.plan.team_boards:
        return None
    return {"tab": "individuals", "page": source.page_of(read_individuals(source.t, source.players))}


@tab_view
def export_page(source: Source) -> dict[str, Any]:
    return {"tab": "export", "club": source.club}


def export_file(request: HttpRequest, slug: str, subject: str, extension: str) -> HttpResponse:
    if subject not in _EXPORTS:
        raise Http404
    t = find_tournament(slug)[1]
    with exports.in_export_language(subject, local="local" in request.GET):
        rows = _EXPORTS[subject](t, entrants_by_id(t))
        return send_spreadsheet(rows, labels.name_download(slug, subject), extension)
