from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError
from rich.table import Table

from accounts.ratings.services import update_ratings
from games import engine
from tournaments.desk.imports.actions import ImportResults
from tournaments.desk.imports.command import ImportCommand
from tournaments.files import imports
from tournaments.files.models import Import
from tournaments.files.preview import REPEATS, Preview
from tournaments.files.sheets.result_layouts import SHAPES
from tournaments.files.sheets.results import DATE_DOUBT, DATE_ORDERS
from tournaments.formats import FORMATS
from tournaments.services.festivals import Wanted, check_festival, hold_together

_VERDICTS = {"new": "new", "there": "here already", "copy": "left out, as a copy"}


class Command(ImportCommand):
    help = "Enter past events and games from a file of results: all of them, or none."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        fields = ImportResults().fields
        choices: dict[str, Any] = {
            "date_order": DATE_ORDERS,
            "shape": SHAPES,
            "format": FORMATS,
            "rules": engine.RULE_SETS,
            "repeats": REPEATS,
        }
        for name in (*choices, "header", "columns", "name", "slug", "date", "points", "tie_breaks"):
            parser.add_argument(
                f"--{name.replace('_', '-')}", choices=choices.get(name), help=str(fields[name].help_text)
            )
        parser.add_argument(
            "--skip-sheet", action="append", help="A sheet to leave out. Repeat it for several."
        )
        parser.add_argument(
            "--together", metavar="NAME", help="Hold the file's events together, as a festival."
        )
        parser.add_argument("--unrated", action="store_true", help=str(fields["unrated"].help_text))

    def handle(self, *args: Any, dry_run: bool, json: bool, together: str | None, **options: Any) -> None:
        action = self.make_action(ImportResults, options)
        if not dry_run:
            self.take_steps("Finishing an earlier import")
        preview = action.preview
        if obstacles := preview.obstacles:
            raise CommandError(" ".join(["Nothing was imported.", *map(str, obstacles), *_advise(preview)]))
        if preview.warnings and not (dry_run or options["accept"]):
            more = " For games that the club has, give --repeats." if preview.repeated else ""
            raise self.refuse_doubts(preview.warnings, preview.questions, more)
        if together is not None:
            check_festival(together, len(preview.new_events))
        self.warn([*preview.warnings, *preview.notes], preview.questions)
        import_id = "" if dry_run else action.run("command", None)
        events = [(each.slug, each.name) for each in preview.new_events]
        if import_id:
            self._write(import_id)
            written = imports.list_events(import_id)
            events = [(each.slug, str(each)) for each in written]
            if together:
                hold_together(together, [Wanted(each.id) for each in written], by=None)
        if json:
            listed = [{"slug": slug, "name": name} for slug, name in events]
            self.print_json({"import": import_id or None, "events": listed, "games": preview.games})
            return
        if preview.events:
            self.console.print(_list_events(preview))
        ending = (
            " This was a dry run."
            if dry_run
            else f" To undo it: undo_import {import_id}"
            if import_id
            else ""
        )
        self.stdout.write(preview.summary + ending)

    def _write(self, import_id: str) -> None:
        try:
            self.take_steps("Importing")
        except KeyboardInterrupt:
            imports.undo_import(import_id, by=None)
            self.take_steps("Stopping")
        if (status := Import.objects.get(id=import_id).status) != Import.Status.DONE:
            self.take_steps("Tidying")
            raise CommandError(
                "Nothing was imported: it failed." if status == "failed" else "Stopped. Nothing was imported."
            )
        update_ratings()


def _advise(preview: Preview) -> list[str]:
    """Name the flags that would settle what is wrong."""
    advice = {
        "Give --date-order dmy or --date-order mdy.": any(
            each.template == DATE_DOUBT for each in preview.problems
        ),
        "Use --columns, and if need be --shape and --header.": not preview.file.layout.is_complete,
        'Give --same "NAME=MEMBER" or --new NAME.': not all(each.answer for each in preview.questions),
    }
    return [text for text, applies in advice.items() if applies]


def _list_events(preview: Preview) -> Table:
    table = Table("Event", "Slug", "Date", "Format", "Games", "", box=None)
    for each in preview.events:
        table.add_row(
            each.name,
            each.slug,
            str(each.day or ""),
            each.planned.plan.format,
            str(each.games),
            _VERDICTS[each.verdict],
        )
    return table
