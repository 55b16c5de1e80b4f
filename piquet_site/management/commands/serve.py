import os
import signal
import sys
import threading
import webbrowser
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.club.setup import needs_setup, setup_path
from accounts.languages.choice import club_language
from games.eventlog import guard
from piquet_site import demo
from piquet_site.backups.automatic import back_up_on_stop
from piquet_site.backups.scratch import remove_leftovers
from piquet_site.core import commands, network
from piquet_site.core.errors import Refusal
from piquet_site.core.languages import computer_language, languages
from piquet_site.core.network import absolute_url
from piquet_site.demo import cast
from piquet_site.server import laptop


class Command(commands.Command):
    help = "Run the whole product: the web server, live updates, and Celery's worker and beat."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets phones in from the start.")
        parser.add_argument("--port", type=commands.whole_number(0, 65535), default=8000)
        parser.add_argument("--no-browser", action="store_true", help="Do not open the site in a browser.")
        parser.add_argument(
            "--language",
            choices=dict(languages()),
            help="Of a new sample club, and of what is printed until a club is set up. By default, this computer's.",
        )

    def needs_database(self, options: dict[str, Any]) -> bool:
        return False  # Not until we know that no other server is using it.

    def handle(
        self, *args: Any, host: str, port: int, no_browser: bool, language: str | None, **options: Any
    ) -> None:
        _stop_cleanly_on_signals()
        wants_browser = not (no_browser or settings.PIQUET_URL) and self.stdout.isatty() and _has_desktop()
        translation.activate(language or computer_language())
        with laptop.sole_use_of_home(), laptop.listen(host, port) as listener:
            remove_leftovers()
            commands.migrate()
            guard.install()
            if not needs_setup():
                _take_club_language(language)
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
            if settings.PIQUET_DAILY_BACKUPS:
                with suppress(OSError):  # The terminal or the pipe may have closed with the same signal.
                    self.stdout.write(_("Making a last backup…"))
                    self.stdout.flush()
                if problem := back_up_on_stop():
                    self.stdout.write(problem)
        self.stdout.write(_("Piquet has stopped."))

    def _welcome(self, passwords: dict[str, str]) -> list[str]:
        lines = [_("Piquet is running at %(url)s") % {"url": absolute_url("/")}, ""]
        if others := [url for url in network.offered_urls() if url != settings.PIQUET_URL]:
            lines += [
                _("If phones cannot open that, this computer has other addresses:"),
                *(f"  {url}/" for url in others),
                _("Choose the one for the QR codes in Organise › Phones."),
                "",
            ]
        if passwords:
            lines += [cast.sign_in_help(passwords), ""]
        elif needs_setup():
            lines += [
                _("Open this link to set up your club. It works once:"),
                f"  {absolute_url(setup_path())}",
                "",
            ]
        return [
            *lines,
            _("Data is kept in %(folder)s") % {"folder": settings.PIQUET_HOME},
            _("Press Ctrl-C to stop."),
        ]


def _take_club_language(asked: str | None) -> None:
    language = club_language()
    if asked and asked != language:
        if settings.PIQUET_DEMO:
            text = _("The sample club is in another language. To make it anew, first delete %(folder)s")
            raise Refusal("other-language", text % {"folder": settings.PIQUET_HOME})
        text = _("The club has another language. Leave out --language, and change it in the club's settings.")
        raise Refusal("other-language", text)
    translation.activate(language)


def _stop_cleanly_on_signals() -> None:
    """Treat a service manager's SIGTERM, and the closing of the terminal, as Ctrl-C. `nohup` still holds."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))


def _has_desktop() -> bool:
    """Whether somebody sits at this computer's screen. Without one, a text browser would take over the terminal."""
    has_display = sys.platform in ("win32", "darwin") or any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY"))
    )
    return has_display and "SSH_CONNECTION" not in os.environ
