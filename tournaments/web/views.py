"""A tournament's tabs. Each takes the same few queries, whatever the size of the field."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.players.services import players_by_id
from accounts.signin.access import visitor
from piquet_site.core.pages import page_of
from tournaments.domain.bracket import find_bracket
from tournaments.domain.state import Entry, TournamentState
from tournaments.files import exports, sheets
from tournaments.models import Tournament
from tournaments.presenters import cards, labels
from tournaments.presenters.boards import list_boards, read_board
from tournaments.presenters.brackets import draw_bracket
from tournaments.presenters.crosstable import draw_crosstable
from tournaments.presenters.listing import current_tournaments, listed_tournaments
from tournaments.presenters.notes import explain_no_winner
from tournaments.presenters.pairings import add_forecasts, list_pairings, list_sit_outs
from tournaments.presenters.podium import read_podium
from tournaments.services.queries import find_tournament

from .frame import Source, tab_view

_EXPORTS = {"standings": exports.standings_rows, "results": exports.results_rows}
_FILE_TYPES = {
    "csv": (sheets.write_csv, "text/csv; charset=utf-8"),
    "xlsx": (sheets.write_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}


def tournament_list(request: HttpRequest) -> HttpResponse:
    past = listed_tournaments().filter(status__in=[Tournament.Status.FINISHED, Tournament.Status.CANCELLED])
    context = {"current": current_tournaments(visitor(request)), "page": page_of(request, past)}
    return render(request, "tournaments/list.html", context)


@tab_view
def tournament_page(source: Source) -> dict[str, Any]:
    t = source.t
    if not t.rounds:
        return {"tab": "entrants", "page": source.page_of(list(_number_entrants(t, source.players)))}
    bracket = find_bracket(t)
    return {
        "tab": "standings",
        "standings": source.standings,
        "page": source.page_of(source.standings.places),
        "trees": draw_bracket(t, source.players),
        "scoring": labels.describe_scheme(t.plan),
        "podium": read_podium(t, source.standings),
        "no_winner": explain_no_winner(bracket) if bracket else "",
    }


def _number_entrants(
    t: TournamentState, players: Mapping[str, Player]
) -> Iterator[tuple[int, Player, Entry]]:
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
    if (current := t.current_round) is None:
        return None
    # With no number, or that of a round that was taken back, the page shows whichever round is current.
    shown = t.rounds[number - 1] if 0 < number <= len(t.rounds) else current
    tables = source.page_of(list(shown.matches.values()))
    pairings = list(add_forecasts(t, list_pairings(t, list(tables), source.players)))
    return {
        "tab": "round",
        "shown": shown,
        "boards": list_boards(t, shown),
        "round_name": labels.name_round(t, shown.number),
        "page": tables,
        "pairings": pairings,
        "has_forecast": any(pairing.chances for pairing in pairings),
        "sit_outs": list_sit_outs(t, shown, source.players),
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
    if not source.t.table_rounds:
        return None
    places = source.page_of(source.standings.places)
    cross = draw_crosstable(source.t, source.standings, list(places))
    return {"tab": "crosstable", "page": places, "cross": cross, "standings": source.standings}


@tab_view
def card_page(source: Source, player_id: str) -> dict[str, Any]:
    standings, players = source.standings, source.players
    place = next((place for place in standings.places if place.player.id == player_id), None)
    if place is None:
        raise Http404
    return {
        "tab": "card",
        "title": place.player.name,
        "place": place,
        "notes": [note for note in standings.notes if player_id in note.players],
        "lines": list(cards.list_rounds(source.t, place.row, players)),
        "sums": [cards.explain_tie_break(place.row, column, players) for column in standings.columns],
    }


@tab_view
def export_page(source: Source) -> dict[str, Any]:
    return {"tab": "export"}


def export_file(request: HttpRequest, slug: str, subject: str, extension: str) -> HttpResponse:
    if subject not in _EXPORTS or extension not in _FILE_TYPES:
        raise Http404
    t = find_tournament(slug)[1]
    write, content_type = _FILE_TYPES[extension]
    response = HttpResponse(write(_EXPORTS[subject](t, players_by_id(t.entries))), content_type)
    response["Content-Disposition"] = content_disposition_header(True, f"{slug}-{subject}.{extension}") or ""
    return response
