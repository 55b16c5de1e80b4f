from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError
from rich.table import Table

from piquet_site.core import commands
from tournaments.files import sheets
from tournaments.files.players import PlayerImport, import_players, list_known_names, plan_import


class Command(commands.Command):
    help = "Add the players of an entry list to the club: all of them, or none."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="CSV or XLSX, with names and perhaps addresses and ratings.")
        parser.add_argument("--sheet", help="Which sheet of a workbook to read.")
        parser.add_argument("--dry-run", action="store_true", help="Show what would happen; change nothing.")
        parser.add_argument(
            "--accept", action="store_true", help="Import a list that is in doubt, as --dry-run shows it."
        )
        parser.add_argument("--json", action="store_true")

    def handle(
        self,
        *args: Any,
        file: str,
        sheet: str | None,
        dry_run: bool,
        accept: bool,
        json: bool,
        **options: Any,
    ) -> None:
        try:
            source = commands.read_file(file, limit=sheets.MAX_BYTES)
            read = sheets.read_entries(source, sheet=sheet, known=list_known_names())
            if not read.entries:
                raise sheets.SheetError(sheets.Problem("The list has no players."), *read.doubts)
            if read.doubts and not (dry_run or accept):
                raise CommandError(
                    f"Nothing was imported, as the list is in doubt. {sheets.SheetError(*read.doubts)} "
                    "Correct the file, or look it over with --dry-run and then import it with --accept."
                )
            done = (plan_import if dry_run else import_players)(read.entries)
        except sheets.SheetError as error:
            raise CommandError(f"Nothing was imported. {error}") from error
        notes = [
            *map(str, (*read.doubts, *read.notes)),
            *(f"Row {m.entry.row}: {m.note}" for m in done.matches if m.note),
        ]
        # Warnings are not part of the result, so they stay out of the JSON but are still seen.
        for note in notes:
            self.stderr.write(note, style_func=str)
        if json:
            players = [{"name": e.name, "email": e.email, "rating": e.rating} for e in read.entries]
            self.print_json({"players": players, **done.counts})
        elif dry_run:
            self.console.print(_preview(done))
            self.stdout.write(f"{done.summary}. This was a dry run, so nothing was changed.")
        else:
            self.stdout.write(f"{done.summary}.")


def _preview(plan: PlayerImport) -> Table:
    table = Table("Row", "Name", "Address", "Rating", "Would be", box=None)
    for match in plan.matches:
        entry = match.entry
        table.add_row(str(entry.row), entry.name, entry.email, str(entry.rating or ""), match.verdict)
    return table
