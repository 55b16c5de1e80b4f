import sys
from typing import Any

from django.core.management import CommandParser
from django.utils.translation import gettext as _
from rich import box
from rich.table import Column, Table

from games.engine import SEATS
from games.presenters.scoring import Report, write_report
from games.presenters.sheet import Sheet
from games.records import MAX_BYTES, RecordError, score_record
from piquet_site.core import commands
from piquet_site.core.errors import Refusal, translate


class Command(commands.Command):
    help = "Score game records, with the reason for every point."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", help="A game record (.piquet).")
        parser.add_argument("--json", action="store_true", help="Print one line of JSON for each file.")

    def needs_database(self, options: dict[str, Any]) -> bool:
        return False

    def handle(self, *args: Any, **options: Any) -> None:
        # A list, so that a bad file does not keep the others from being scored.
        outcomes = [self._score(path, as_json=options["json"]) for path in options["files"]]
        if not all(outcomes):
            sys.exit(1)

    def _score(self, path: str, *, as_json: bool) -> bool:
        try:
            scored = score_record(commands.read_file(path, limit=MAX_BYTES))
        except Refusal as refusal:
            fault: object = {"error": {"line": 0, "rule": refusal.code, "message": refusal.message}}
            message = refusal.message
        except RecordError as error:
            fault, message = error.as_json(), f"{path}:{error.line}: {translate(error)} [{error.rule}]"
        else:
            if as_json:
                self.print_json(scored.as_json())
            else:
                self._print(path, write_report(scored))
            return True
        if as_json:
            self.print_json(fault)
        else:
            self.stderr.write(message)
        return False

    def _print(self, path: str, report: Report) -> None:
        console = self.console
        console.print(f"{path}: {report.terms}", style="bold", soft_wrap=True)
        console.print(_tabulate(report.sheet))
        for line in (*report.notes, report.verdict, ""):
            console.print(line, soft_wrap=True)


def _tabulate(sheet: Sheet) -> Table:
    players = (Column(name, justify="right", max_width=16, overflow="fold") for name in sheet.names)
    table = Table(Column(_("For"), no_wrap=True), _("Why"), *players, box=box.HORIZONTALS, show_edge=False)
    if sheet.brought_forward:
        table.add_row(_("Brought forward"), "", *map(str, sheet.brought_forward), end_section=True)
    for deal in sheet.deals:
        title = _("Deal %(number)s") % {"number": deal.number}
        table.add_row(title, _("%(name)s is elder.") % {"name": deal.elder}, style="bold")
        for line in deal.lines:
            table.add_row(line.label, line.reason, *(str(points or "") for points in line.points))
        for note in deal.notes:
            table.add_row("", note, style="italic")
        table.add_row(_("In all"), "", *map(str, deal.points), style="bold", end_section=True)
    for adjustment in sheet.adjustments:
        points = (f"{adjustment.points:+}" if seat == adjustment.seat else "" for seat in SEATS)
        table.add_row(_("Director's adjustment"), "", *points)
    table.add_row(_("Total"), "", *map(str, sheet.totals), style="bold")
    return table
