"""What all our management commands share: a database that is ready, and errors of one line."""

import json
from argparse import ArgumentTypeError
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

import filelock
from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import DatabaseError, OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from django.dispatch import Signal
from rich.console import Console
from rich.progress import track
from rich.text import Text

from .errors import Refusal
from .names import clean_name

T = TypeVar("T")

#: Sent before migrations change a database that already holds data.
about_to_upgrade = Signal()


class _PlainConsole(Console):
    def render_str(self, text: str, **options: Any) -> Text:
        return super().render_str(clean_name(text), **options)


class Command(BaseCommand):
    requires_system_checks = ()

    def needs_database(self, options: dict[str, Any]) -> bool:
        return True

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)
        # The flag takes effect in piquet_site.cli, before the settings load.
        parser.add_argument("--demo", action="store_true", help="Use the sample club's data.")
        parser.allow_abbrev = False
        # One line, without argparse's usage text before it.
        parser.print_usage = lambda file=None: None  # type: ignore[method-assign]
        return parser

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            if self.needs_database(options):
                migrate()
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError("\n".join(map(clean_name, refusal.message.split("\n")))) from refusal
        except OperationalError as error:
            raise CommandError(f"The database cannot be used: {str(error).splitlines()[0]}") from error
        except DatabaseError as error:
            if type(error) is not DatabaseError:  # SQLite reports a damaged file by the base class alone.
                raise
            raise CommandError(
                f"The database is damaged: {error}. Put a backup in its place with restore --overwrite."
            ) from error

    @property
    def console(self) -> Console:
        """For tables. Users' text is never read as markup, and each string stays on one line."""
        return _PlainConsole(file=self.stdout._out, markup=False, highlight=False, emoji=False)  # type: ignore[arg-type]

    def print_json(self, value: Any) -> None:
        self.stdout.write(json.dumps(value))

    def progress(self, items: Iterable[T], description: str, total: int | None = None) -> Iterable[T]:
        """Show progress through long work, on a terminal only."""
        console = Console(stderr=True)
        return track(
            items, description, total, console=console, transient=True, disable=not console.is_terminal
        )


def migrate() -> None:
    """Create the database or bring it up to date. Of commands that start together, one does it and the rest wait."""
    with filelock.FileLock(settings.PIQUET_HOME / "migrate.lock"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            if executor.loader.applied_migrations:
                about_to_upgrade.send(None)
            call_command("migrate", interactive=False, verbosity=0)


def read_file(path: str, *, limit: int) -> bytes:
    """At most one byte more than `limit`, so that a reader can refuse a huge file without loading it."""
    try:
        with Path(path).open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise Refusal("unreadable-file", f"{path}: {error.strerror}.") from error


def whole_number(low: int, high: int) -> Callable[[str], int]:
    """Make an argparse type for a whole number within bounds."""

    def parse(text: str) -> int:
        if not (text.isdecimal() and low <= int(text) <= high):
            raise ArgumentTypeError(f"give a whole number from {low} to {high}")
        return int(text)

    return parse
