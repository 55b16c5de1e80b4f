from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from django.core.management import CommandError

from games.eventlog import maintenance
from games.eventlog.chain import Fault
from piquet_base import commands


class Command(commands.Command):
    help = "Rebuild every score, table and deadline from the log."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--check", action="store_true", help="Change nothing; fail if anything differs.")

    def handle(self, *args: Any, check: bool, **options: Any) -> None:
        count = 0
        try:
            for difference in self._rebuild(check):
                count += 1
                self.stdout.write(difference)
        except Fault as fault:
            raise CommandError(f"The log itself is damaged at {fault}. Run verify.") from fault
        if count and check:
            raise CommandError(f"Rows that differ from the log: {count}. Run rebuild to mend them.")
        self.stdout.write(
            f"Rows mended from the log: {count}." if count else "Everything agrees with the log."
        )

    def _rebuild(self, check: bool) -> Iterator[str]:
        for stream in self.progress(maintenance.all_streams(), "Rebuilding", maintenance.count_streams()):
            yield from (f"{stream}: {text}" for text in maintenance.rebuild_stream(stream, check=check))
        yield from maintenance.rebuild_rest(check=check)
