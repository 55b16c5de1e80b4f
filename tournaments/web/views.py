"""A tournament's pages. Each takes the same few queries, whatever the size of the field."""

from collections.abc import Iterator, Mapping
from datetime import timedelta
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from accounts.codes.access import acting_player
from accounts.models import Player
from accounts.players.services import players_by_id
from accounts.signin.access import visitor
from piquet_site.core.pages import page_of
from tournaments.domain import schedule
from tournaments.domain.bracket import find_bracket
from tournaments.domain.draw import count_rounds
from tournaments.domain.evolve import TOURNAMENT
from tournaments.domain.state import Entry, TournamentState
from tournaments.files import exports, sheets
from tournaments.models import Tournament
from tournaments.presenters import cards, labels
from tournaments.presenters.boards import list_boards, read_board
from tournaments.presenters.brackets import draw_bracket
from tournaments.presenters.crosstable import draw_crosstable
from tournaments.presenters.hall import find_hall
from tournaments.presenters.listing import current_tournaments, listed_tournaments
from tournaments.presenters.notes import explain_no_winner
from tournaments.presenters.pairings import add_forecasts, list_by_name, list_pairings, list_sit_outs
from tournaments.presenters.participation import Participation
from tournaments.presenters.standings import Standings, read_standings
from tournaments.services.queries import find_tournament
from tournaments.services.writing import may_direct

_ROWS_PER_PAGE = 100
# With more tables than this, the hall's screen lists the pairings by name, which is quicker to search.
_MAX_LISTED_BY_TABLE = 20
# It shows a start that is further off than this as a date.
_LONGEST_COUNTDOWN = timedelta(days=1)
_EXPORTS = {"standings": exports.standings_rows, "results": exports.results_rows}
_FILE_TYPES = {
    "csv": (sheets.write_csv, "text/csv; charset=utf-8"),
    "xlsx": (sheets.write_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}


class _Page:
    """What all of a tournament's pages show above their tabs."""

    def __init__(self, request: HttpRequest, slug: str) -> None:
        self.request = request
        self.tournament, self.t = find_tournament(slug)
        self.players = players_by_id(self.t.entries)

    @cached_property
    def standings(self) -> Standings:
        return read_standings(self.t, self.players)

    def render(self, tab: str, **context: Any) -> HttpResponse:
        t, me = self.t, acting_player(self.request)
        part = Participation(t, me.id if me else "")
        match = part.match
        frame = {
            "tab": tab,
            "tournament": self.tournament,
            "t": t,
            "topic": TOURNAMENT.stream(t.id),
            "summary": labels.describe_plan(t.plan),
            "round_count": count_rounds(t),
            "next_round_at": schedule.next_round_at(t) if t.rounds else t.plan.starts_at,
            "round_ends_at": schedule.round_ends_at(t),
            "wait": labels.describe_wait(t),
            "directs": may_direct(t, visitor(self.request)),
            "me": part.player_id,
            "part": part,
            "match": match,
            "stage": labels.name_slots(t)[match.slot] if match and match.slot else "",
            "opponent": match and self.players[match.players[1 - match.players.index(part.player_id)]],
        }
        return render(self.request, f"tournaments/{tab}.html", frame | context)


def tournament_list(request: HttpRequest) -> HttpResponse:
    past = listed_tournaments().filter(status__in=[Tournament.Status.FINISHED, Tournament.Status.CANCELLED])
    context = {"current": current_tournaments(visitor(request)), "page": page_of(request, past)}
    return render(request, "tournaments/list.html", context)


def tournament_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = _Page(request, slug)
    t = page.t
    if not t.rounds:
        entrants = list(_number_entrants(t, page.players))
        return page.render("entrants", page=page_of(request, entrants, _ROWS_PER_PAGE))
    bracket = find_bracket(t)
    return page.render(
        "standings",
        standings=page.standings,
        page=page_of(request, page.standings.places, _ROWS_PER_PAGE),
        trees=draw_bracket(t, page.players),
        scoring=labels.describe_scheme(t.plan),
        winners=[place.player for place in page.standings.places if place.rank == 1],
        no_winner=explain_no_winner(bracket) if bracket else "",
    )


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


def round_page(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    page = _Page(request, slug)
    t = page.t
    if (current := t.current_round) is None:
        return redirect(page.tournament)
    # With no number, or that of a round that was taken back, the page shows whichever round is current.
    shown = t.rounds[number - 1] if 0 < number <= len(t.rounds) else current
    tables = page_of(request, list(shown.matches.values()), _ROWS_PER_PAGE)
    pairings = list(add_forecasts(t, list_pairings(t, list(tables), page.players)))
    return page.render(
        "round",
        shown=shown,
        boards=list_boards(t, shown),
        round_name=labels.name_round(t, shown.number),
        page=tables,
        pairings=pairings,
        has_forecast=any(pairing.chances for pairing in pairings),
        sit_outs=list_sit_outs(t, shown, page.players),
    )


def board_page(request: HttpRequest, slug: str, round_number: int, number: int) -> HttpResponse:
    page = _Page(request, slug)
    board = read_board(page.t, round_number, number)
    lines = page_of(request, board.lines, _ROWS_PER_PAGE)
    return page.render(
        "board",
        board=board,
        boards=list_boards(page.t, page.t.rounds[round_number - 1]),
        hands=[(_("Elder"), board.elder), (_("Younger"), board.younger), (_("The stock"), board.stock)],
        page=lines,
        lines=[(line, page.players[line.elder], page.players[line.younger]) for line in lines],
    )


def crosstable_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = _Page(request, slug)
    if not page.t.table_rounds:
        return redirect(page.tournament)
    places = page_of(request, page.standings.places, _ROWS_PER_PAGE)
    cross = draw_crosstable(page.t, page.standings, list(places))
    return page.render("crosstable", page=places, cross=cross, standings=page.standings)


def card_page(request: HttpRequest, slug: str, player_id: str) -> HttpResponse:
    page = _Page(request, slug)
    place = next((place for place in page.standings.places if place.player.id == player_id), None)
    if place is None:
        raise Http404
    return page.render(
        "card",
        place=place,
        notes=[note for note in page.standings.notes if player_id in note.players],
        lines=list(cards.list_rounds(page.t, place.row, page.players)),
        sums=[cards.explain_tie_break(place.row, column, page.players) for column in page.standings.columns],
    )


def hall_screen(request: HttpRequest, slug: str) -> HttpResponse:
    tournament, t = find_tournament(slug)
    players = players_by_id(t.entries)
    ends_at = None if t.paused else schedule.round_ends_at(t)
    starts_at = schedule.next_round_at(t) if t.rounds else t.plan.starts_at
    left = due - timezone.now() if (due := ends_at or starts_at) else None
    if left and not ends_at and left > _LONGEST_COUNTDOWN:
        left = None
    context = {
        "tournament": tournament,
        "t": t,
        "topic": TOURNAMENT.stream(t.id),
        "ends_at": ends_at,
        "starts_at": starts_at,
        "seconds_left": left and max(0, round(left.total_seconds())),
        "hall": None if t.plan.venue == "online" else find_hall(),
    }
    if (shown := t.current_round) is None:
        entered = (players[entry.player] for entry in t.entries.values() if entry.status == "in")
        context["entrants"] = sorted(entered, key=lambda player: player.name_key)
        return render(request, "tournaments/screen.html", context)

    pairings = list_pairings(t, shown.matches.values(), players)
    context |= {
        "round_name": labels.name_round(t, shown.number),
        "time_called": shown.time_called and bool(t.unfinished),
        "wait": labels.describe_wait(t),
        "pairings": list_by_name(pairings) if len(pairings) > _MAX_LISTED_BY_TABLE else pairings,
        "sit_outs": list_sit_outs(t, shown, players),
        "standings": read_standings(t, players),
    }
    return render(request, "tournaments/screen.html", context)


def export_page(request: HttpRequest, slug: str) -> HttpResponse:
    return _Page(request, slug).render("export")


def export_file(request: HttpRequest, slug: str, subject: str, extension: str) -> HttpResponse:
    if subject not in _EXPORTS or extension not in _FILE_TYPES:
        raise Http404
    t = find_tournament(slug)[1]
    write, content_type = _FILE_TYPES[extension]
    response = HttpResponse(write(_EXPORTS[subject](t, players_by_id(t.entries))), content_type)
    response["Content-Disposition"] = content_disposition_header(True, f"{slug}-{subject}.{extension}") or ""
    return response
