"""What the import commands share."""

from argparse import ArgumentParser
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, TypeVar

from django.core.management import CommandError

from piquet_site.core import commands
from piquet_site.core.names import clean_name
from tournaments.files import imports, sheets
from tournaments.files.matching import NEW, Question, describe_question
from tournaments.files.models import ImportStep
from tournaments.files.sheets.tables import GUESSED_ENCODING

from .actions import FileAction
from .uploads import Upload

A = TypeVar("A", bound=FileAction)


class StepsCommand(commands.Command):
    def take_steps(self, description: str) -> None:
        """Write all that waits, which may include an import whose process has died."""
        for _step in self.progress(range(ImportStep.objects.count()), description):
            imports.take_step()


class ImportCommand(StepsCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="CSV, XLSX, XLS or ODS.")
        parser.add_argument("--sheet", help="The one sheet of a workbook to read.")
        parser.add_argument("--encoding", help="Such as cp1250, if a text file's is guessed wrongly.")
        parser.add_argument("--delimiter", help="The character between cells, or the word tab.")
        parser.add_argument(
            "--same",
            action="append",
            default=[],
            metavar="NAME=MEMBER",
            help="Take a name in the file for a member's name or id, and remember it.",
        )
        parser.add_argument(
            "--new", action="append", default=[], metavar="NAME", help="Take a name for a new player's."
        )
        parser.add_argument("--dry-run", action="store_true", help="Show what would happen; change nothing.")
        parser.add_argument(
            "--accept", action="store_true", help="Import a file that is in doubt, as --dry-run shows it."
        )
        parser.add_argument("--json", action="store_true")

    def make_action(self, kind: type[A], options: dict[str, Any]) -> A:
        """Make the action of the options that have its fields' names."""
        data = {name: options[name] for name in kind().get_fields() if options.get(name) is not None}
        if data.get("delimiter") in ("tab", "\\t"):
            data["delimiter"] = "\t"
        if any("=" not in each for each in options["same"]):
            raise CommandError('--same: give a name and a member, such as "P. Leroy=Paul Leroy".')
        data["answers"] = dict(each.rsplit("=", 1) for each in options["same"]) | dict.fromkeys(
            options["new"], NEW
        )
        path = str(options["file"])
        upload = Upload(Path(path).name, commands.read_file(path, limit=sheets.MAX_BYTES))
        action = kind(data=data, context={"upload": upload})
        if not action.is_valid():
            errors = (f"--{name.replace('_', '-')}: {' '.join(each)}" for name, each in action.errors.items())
            raise CommandError(" ".join(errors))
        return action

    def warn(self, notes: Iterable[object], questions: Iterable[Question]) -> None:
        """Warnings are not part of the result, so they stay out of the JSON but are still seen."""
        told = (describe_question(each) for each in questions if each.options and not each.is_open)
        for note in (*notes, *told):
            self.stderr.write(clean_name(str(note)), style_func=str)

    def refuse_doubts(
        self, doubts: Sequence[sheets.Problem], questions: Iterable[Question], more: str = ""
    ) -> CommandError:
        said = clean_name(" ".join(map(str, doubts)))
        if any(each.template == GUESSED_ENCODING for each in doubts):
            more += (
                " For an encoding, give --encoding, such as cp1252 (Western) or cp1250 (Central European)."
            )
        names = (
            ' For a name, give --same "NAME=MEMBER" or --new NAME.'
            if any(q.is_open for q in questions)
            else ""
        )
        return CommandError(
            f"Nothing was imported, as the file is in doubt. {said} "
            f"Correct it, or look it over with --dry-run and then import it with --accept.{names}{more}"
        )
