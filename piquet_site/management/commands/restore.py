from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from piquet_base import commands
from piquet_base.errors import Refusal
from piquet_site.backups import archive, automatic
from piquet_site.server.laptop import sole_use_of_home


class Command(commands.Command):
    help = "Verify a backup and put it in place of the club's data. Stop the site first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--overwrite", action="store_true", help="Replace a club that is here already.")

    def handle(self, *args: Any, file: Path, overwrite: bool, **options: Any) -> None:
        with sole_use_of_home():
            if archive.holds_data():
                if not overwrite:
                    raise Refusal(
                        "holds-data", "There is a club here already. To replace it, add --overwrite."
                    )
                self.stdout.write(f"The present club is saved in {automatic.back_up('before-restore')}")
            events = archive.restore_backup(file)
        self.stdout.write(f"Restored the club, and verified its {events} events.")
