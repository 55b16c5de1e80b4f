from typing import Any

from django.core.management import CommandError
from rich.table import Table

from tournaments.desk.imports.actions import ImportPlayers
from tournaments.desk.imports.command import ImportCommand
from tournaments.files import sheets
from tournaments.files.players import PlayerImport


class Command(ImportCommand):
    help = "Add the players of an entry list to the club: all of them, or none."

    def handle(self, *args: Any, dry_run: bool, json: bool, **options: Any) -> None:
        action = self.make_action(ImportPlayers, options)
        try:
            if not (plan := action.plan()).matches:
                raise sheets.SheetError(sheets.Problem("The list has no players."), *action.read.doubts)
        except sheets.SheetError as error:
            raise CommandError(f"Nothing was imported. {error}") from error
        doubts = action.list_warnings(plan)
        if doubts and not (dry_run or options["accept"]):
            raise self.refuse_doubts(doubts, plan.questions)
        import_id = "" if dry_run else action.run("command", None)
        matched = (f"Row {match.entry.row}: {match.note}" for match in plan.matches if match.note)
        self.warn([*doubts, *action.read.notes, *matched], plan.questions)
        if json:
            players = [{"name": e.name, "email": e.email, "rating": e.rating} for e in action.read.entries]
            self.print_json(
                {"players": players, **plan.counts, **({"import": import_id} if import_id else {})}
            )
        elif dry_run:
            self.console.print(_preview(plan))
            self.stdout.write(f"{plan.summary}. This was a dry run, so nothing was changed.")
        else:
            self.stdout.write(f"{plan.summary}.")
            self.warn([f"To undo it: undo_import {import_id}"] if import_id else [], [])


def _preview(plan: PlayerImport) -> Table:
    table = Table("Row", "Name", "Address", "Rating", "Would be", box=None)
    for match in plan.matches:
        entry = match.entry
        table.add_row(str(entry.row), entry.name, entry.email, str(entry.rating or ""), match.verdict)
    return table
