from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from piquet_site.backups.restoring import restore_backup
from piquet_site.core import commands
from piquet_site.server.laptop import sole_use_of_home


class Command(commands.Command):
    help = "Verify a backup and put it in place of the club's data. Stop the site first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--overwrite", action="store_true", help="Replace a club that is here already.")
        parser.add_argument(
            "--accept-damage",
            action="store_true",
            help="Restore it even if some streams are damaged, and list them.",
        )

    def needs_database(self, options: dict[str, Any]) -> bool:
        return False  # It may be broken, or in use.

    def handle(self, *args: Any, file: Path, overwrite: bool, accept_damage: bool, **options: Any) -> None:
        with sole_use_of_home():
            events = restore_backup(
                file, overwrite=overwrite, accept_damage=accept_damage, report=self.stdout.write
            )
        self.stdout.write(f"Restored the club, and verified its {events} events.")
