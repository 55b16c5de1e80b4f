from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from typing import Any

from django.core.management import CommandError

from games.eventlog import maintenance
from games.eventlog.chain import Fault
from games.eventlog.events import UnreadableEvent
from piquet_site.core import commands


class Command(commands.Command):
    help = "Rebuild every score, table and deadline from the log. Damaged streams are listed and left alone."

    def add_arguments(self, parser: ArgumentParser) -> None:
        how = parser.add_mutually_exclusive_group()
        how.add_argument("--check", action="store_true", help="Change nothing; fail if anything differs.")
        how.add_argument(
            "--accept-damage",
            action="store_true",
            help="Put the damaged streams on record, so that verify and backups pass again.",
        )

    def handle(self, *args: Any, check: bool, accept_damage: bool, **options: Any) -> None:
        maintenance.require_sound_file()
        if accept_damage:
            for fault in maintenance.verify_streams(self._streams("Verifying", orphans=True)).faults:
                maintenance.accept(fault)
                self.stdout.write(f"Accepted: {fault}")
        count = 0
        damaged: list[str] = []
        for difference in self._rebuild(check, damaged):
            count += 1
            self.stdout.write(difference)
        for line in damaged:
            self.stdout.write(line)
        if damaged:
            rest = f"Other rows that differ from the log: {count}" if check else "All the others were rebuilt"
            raise CommandError(f"Damaged streams, left as they were: {len(damaged)}. {rest}. Run verify.")
        if count and check:
            raise CommandError(f"Rows that differ from the log: {count}. Run rebuild to mend them.")
        self.stdout.write(
            f"Rows mended from the log: {count}." if count else "Everything agrees with the log."
        )

    def _streams(self, doing: str, *, orphans: bool) -> Iterable[str]:
        return self.progress(maintenance.all_streams(orphans=orphans), doing, maintenance.count_streams())

    def _rebuild(self, check: bool, damaged: list[str]) -> Iterator[str]:
        for stream in self._streams("Rebuilding", orphans=False):
            try:
                yield from (f"{stream}: {text}" for text in maintenance.rebuild_stream(stream, check=check))
            except Fault as fault:
                if not maintenance.is_accepted(fault):
                    damaged.append(str(fault))
        try:
            yield from maintenance.rebuild_rest(check=check)
        except UnreadableEvent as error:  # Ratings read the results of corrected games from the log.
            damaged.append(f"ratings: a game's result cannot be read: {error}")
