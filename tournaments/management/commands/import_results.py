from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from games import engine
from games.rulesets import DEFAULT_RULE_SET
from piquet_site.core import commands
from tournaments.files import sheets
from tournaments.files.results import PastEvent, check_results, import_results
from tournaments.formats import DEFAULT_FORMAT, FORMATS


class Command(commands.Command):
    help = "Enter a past tournament from its results: all of them, or none."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="CSV or XLSX: round, first, second, first_score, second_score.")
        parser.add_argument("--slug", required=True, help="The last part of the tournament's address.")
        parser.add_argument("--format", choices=FORMATS, default=DEFAULT_FORMAT)
        parser.add_argument("--name", default="", help="By default the file's event, or else the slug.")
        parser.add_argument("--rules", choices=engine.RULE_SETS, default=DEFAULT_RULE_SET)
        parser.add_argument("--unrated", action="store_true", help="Leave its games out of the ratings.")
        parser.add_argument("--sheet", help="Which sheet of a workbook to read.")
        parser.add_argument("--dry-run", action="store_true", help="Show what would happen; change nothing.")

    def handle(self, *args: Any, file: str, slug: str, dry_run: bool, **options: Any) -> None:
        try:
            source = commands.read_file(file, limit=sheets.MAX_BYTES)
            rows = sheets.read_results(source, one_event=True, sheet=options["sheet"])
            event = PastEvent(
                rows, slug, options["name"], options["format"], options["rules"], rated=not options["unrated"]
            )
            done = check_results(event) if dry_run else import_results(event, by=None)
        except sheets.SheetError as error:
            raise CommandError(f"Nothing was imported. {error}") from error
        self.stdout.write(f"{done.summary} This was a dry run." if dry_run else done.summary)
