import signal
from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from accounts.club.setup import needs_setup, setup_path
from games.eventlog import guard
from piquet_site import demo
from piquet_site.core import commands, network
from piquet_site.core.network import absolute_url
from piquet_site.demo import cast
from piquet_site.server import laptop


class Command(commands.Command):
    help = "Run the whole product: the web server, live updates, and Celery's worker and beat."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 opens the site to your network.")
        parser.add_argument("--port", type=commands.whole_number(0, 65535), default=8000)

    def needs_database(self, options: dict[str, Any]) -> bool:
        return False  # Not until we know that no other server is using it.

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        # A service manager's SIGTERM stops it as cleanly as Ctrl-C does.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with laptop.sole_use_of_home(), laptop.listen(host, port) as listener:
            commands.migrate()
            guard.install()
            passwords = {}
            if settings.PIQUET_DEMO:
                demo.prepare()
                passwords = cast.set_passwords(on_network=not network.is_loopback(host))
            self.stdout.write("\n".join(self._welcome(passwords)))
            self.stdout.flush()
            laptop.run(listener)
        self.stdout.write("Piquet has stopped.")

    def _welcome(self, passwords: dict[str, str]) -> list[str]:
        lines = [f"Piquet is running at {absolute_url('/')}", ""]
        if others := [url for url in network.offered_urls() if url != settings.PIQUET_URL]:
            lines += [
                "If phones cannot open that, this computer has other addresses:",
                *(f"  {url}/" for url in others),
                "Choose the one for the QR codes under Phones, at a tournament's desk.",
                "",
            ]
        if passwords:
            lines += [*cast.sign_in_help(passwords), ""]
        elif needs_setup():
            lines += [
                "Open this link to set up your club. It works once:",
                f"  {absolute_url(setup_path())}",
                "",
            ]
        return [*lines, f"Data is kept in {settings.PIQUET_HOME}", "Press Ctrl-C to stop."]
