from typing import Any

from accounts.club.setup import needs_setup, setup_path
from games.eventlog import guard
from piquet_site.backups.scratch import remove_leftovers
from piquet_site.core import commands
from piquet_site.core.network import absolute_url


class Command(commands.Command):
    help = (
        "On a server: create or upgrade the database, and print the set-up link if the club has no owner yet."
    )

    def handle(self, *args: Any, **options: Any) -> None:
        remove_leftovers()
        if not guard.is_installed():
            guard.install()
        self.stdout.write("The database is up to date.")
        if needs_setup():
            self.stdout.write(
                f"Open this link to set up your club. It works once:\n  {absolute_url(setup_path())}"
            )
