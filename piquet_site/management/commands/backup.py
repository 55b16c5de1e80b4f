from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from piquet_base import commands
from piquet_base.errors import Refusal
from piquet_site.backups.archive import write_backup


class Command(commands.Command):
    help = "Write the whole club, keys included, to one file. Games may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--overwrite", action="store_true", help="Replace the file if it exists.")

    def handle(self, *args: Any, file: Path, overwrite: bool, **options: Any) -> None:
        if file.exists() and not overwrite:
            raise Refusal("file-exists", f"{file} exists. Name a new file, or add --overwrite.")
        write_backup(file.resolve())
        self.stdout.write(f"Backed up to {file}. It holds every hand and key, so keep it private.")
