from typing import Any

from django.core.management import CommandError

from games.eventlog import maintenance
from games.eventlog.chain import Fault
from piquet_base import commands


class Command(commands.Command):
    help = "Check every chain in the log, and that every game replays legally to its recorded result."

    def handle(self, *args: Any, **options: Any) -> None:
        streams = events = faults = 0
        for stream in self.progress(maintenance.all_streams(), "Verifying", maintenance.count_streams()):
            streams += 1
            try:
                events += maintenance.verify_stream(stream)
            except Fault as fault:
                faults += 1
                self.stdout.write(str(fault))
        if faults:
            raise CommandError(f"{faults} of {streams} streams failed.")
        self.stdout.write(f"Verified {events} events in {streams} streams.")
