"""What a festival's sections share: a page, a hall screen and spreadsheets."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts.signin.access import visitor
from piquet_site.core.downloads import send_spreadsheet
from piquet_site.core.spreadsheets import Value
from tournaments.domain import schedule
from tournaments.domain.evolve import TOURNAMENT
from tournaments.files.exports import in_export_language, standings_rows
from tournaments.files.results_export import results_rows
from tournaments.presenters import labels
from tournaments.presenters.festivals import SectionView, join_sheets, read_festival
from tournaments.presenters.hall import find_hall
from tournaments.presenters.prizes import prize_rows
from tournaments.services.writing import may_direct

from .screen import describe_lists


def festival_page(request: HttpRequest, slug: str) -> HttpResponse:
    festival = read_festival(slug)
    directs = any(may_direct(each.t, visitor(request)) for each in festival.sections)
    context = {"festival": festival, "directs": directs, "spreadsheets": labels.name_spreadsheets()}
    return render(request, "tournaments/festivals/page.html", context)


def festival_screen(request: HttpRequest, slug: str) -> HttpResponse:
    festival = read_festival(slug)
    shown = [each for each in festival.sections if not each.t.cancelled]
    in_a_hall = any(each.t.plan.has_paper and not each.t.finished_at for each in shown)
    context = {
        "festival": festival,
        "columns": [_describe_column(each) for each in shown],
        "hall": find_hall() if in_a_hall else None,
    }
    return render(request, "tournaments/festivals/screen.html", context)


def _describe_column(section: SectionView) -> dict[str, Any]:
    """A section has room for one list: its pairings during a round, and else its standings or its prizes."""
    t = section.t
    column = {
        "section": section,
        "topic": TOURNAMENT.stream(t.id),
        "ends_at": None if t.paused else schedule.round_ends_at(t) or schedule.play_closes_at(t),
        "starts_at": schedule.next_round_at(t) if t.rounds else None,
        "time_called": bool(t.current_round and t.current_round.time_called and t.unfinished),
        "wait": labels.describe_wait(t),
    }
    if t.finished_at and section.prizes:
        return column | {"prizes": section.prizes}
    if t.plan.stage.takes_challenges:
        return column | {"standings": section.standings}
    lists = describe_lists(t)
    if "halves" in lists and (t.unfinished or "standings" not in lists):
        lines = [line for half in lists["halves"] for line in half]
        return column | lists | {"halves": [lines], "standings": None}
    return column | lists | {"halves": (), "podium": None}


def festival_file(request: HttpRequest, slug: str, subject: str, extension: str) -> HttpResponse:
    """Send every section in one spreadsheet. The results name their events already, and import again."""
    sections = read_festival(slug).sections
    with in_export_language(subject, local="local" in request.GET):
        if subject == "results":
            sheets = [list(results_rows(each.t, each.players)) for each in sections]
        elif rows := {"standings": standings_rows, "prizes": prize_rows}.get(subject):
            sheets = [_name_section(each, list(rows(each.t, each.players))) for each in sections]
        else:
            raise Http404
        return send_spreadsheet(join_sheets(sheets), labels.name_download(slug, subject), extension)


def _name_section(section: SectionView, sheet: list[list[Value]]) -> list[list[Value]]:
    return [[_("Section"), *sheet[0]], *([str(section.tournament), *row] for row in sheet[1:])]
