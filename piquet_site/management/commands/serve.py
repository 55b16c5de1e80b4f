import os
import signal
import sys
import threading
import webbrowser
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
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets phones in from the start.")
        parser.add_argument("--port", type=commands.whole_number(0, 65535), default=8000)
        parser.add_argument("--no-browser", action="store_true", help="Do not open the site in a browser.")

    def needs_database(self, options: dict[str, Any]) -> bool:
        return False  # Not until we know that no other server is using it.

    def handle(self, *args: Any, host: str, port: int, no_browser: bool, **options: Any) -> None:
        # A service manager's SIGTERM stops it as cleanly as Ctrl-C does.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        wants_browser = not (no_browser or settings.PIQUET_URL) and self.stdout.isatty() and _has_desktop()
        with laptop.sole_use_of_home(), laptop.listen(host, port) as listener:
            commands.migrate()
            guard.install()
            passwords = {}
            if settings.PIQUET_DEMO:
                demo.prepare()
                passwords = cast.set_passwords(on_network=not network.is_loopback(host))
            self.stdout.write("\n".join(self._welcome(passwords)))
            self.stdout.flush()
            if wants_browser:
                url = absolute_url(setup_path() if needs_setup() else "/")
                # Some browsers do not return until they are closed. The request waits at the open port.
                threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
            laptop.run(listener)
        self.stdout.write("Piquet has stopped.")

    def _welcome(self, passwords: dict[str, str]) -> list[str]:
        lines = [f"Piquet is running at {absolute_url('/')}", ""]
        if others := [url for url in network.offered_urls() if url != settings.PIQUET_URL]:
            lines += [
                "If phones cannot open that, this computer has other addresses:",
                *(f"  {url}/" for url in others),
                "Choose the one for the QR codes in Organise › Phones.",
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


def _has_desktop() -> bool:
    """Whether somebody sits at this computer's screen. Without one, a text browser would take over the terminal."""
    has_display = sys.platform in ("win32", "darwin") or any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY"))
    )
    return has_display and "SSH_CONNECTION" not in os.environ
