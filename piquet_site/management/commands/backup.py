from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection

from games.eventlog import maintenance
from piquet_site import health
from piquet_site.backups import archive, databases, making, scratch
from piquet_site.core import commands
from piquet_site.core.errors import Refusal


class Command(commands.Command):
    help = "Write the whole club, keys included, to one file, and verify it. Games may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--overwrite", action="store_true", help="Replace the file if it exists.")

    def needs_database(self, options: dict[str, Any]) -> bool:
        return False  # Where there is no club, none must be made.

    def handle(self, *args: Any, file: Path, overwrite: bool, **options: Any) -> None:
        scratch.remove_leftovers()
        path = file.resolve()
        with making.refusing_disk_errors(path):
            making.require_safe_target(path)
        if path.exists() and not overwrite:
            raise Refusal("file-exists", f"{file} exists. Name a new file, or add --overwrite.")
        maintenance.require_sound_file()
        if not databases.has_data():
            where = settings.PIQUET_HOME if connection.vendor == "sqlite" else "this database"
            raise Refusal("no-club", f"There is no club in {where}. Check PIQUET_HOME and DATABASE_URL.")
        if archive.has_other_keys(path):
            raise Refusal(
                "other-keys",
                f"{file} holds other keys than {settings.PIQUET_HOME} does. Check PIQUET_HOME, or name a new file.",
            )
        commands.migrate()
        # On a server a mistyped home still finds the club, but not its keys.
        if connection.vendor == "postgresql" and health.runs_with_other_keys():
            raise Refusal(
                "other-keys",
                f"The site runs with other keys than {settings.PIQUET_HOME} holds. Check PIQUET_HOME.",
            )
        with making.take_snapshot() as snapshot:
            if snapshot.faults and archive.was_sound(path):
                kept = path.replace(path.with_stem(f"{path.stem}-last-sound"))
                self.stdout.write(f"The sound backup that was there is kept as {kept}")
            snapshot.save(path)
        for fault in snapshot.faults:
            self.stdout.write(f"Damaged: {fault}")
        if snapshot.faults:
            raise Refusal(
                "damaged-log",
                f"{file} was written, but the club's log is damaged at {snapshot.faults[0]}. "
                "Keep your earlier backups, and run verify.",
            )
        self.stdout.write(f"Backed up to {file}. It holds every hand and key, so keep it private.")
