"""The whole product in one process."""

import errno
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import filelock
import uvicorn
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.utils.translation import gettext as _

from piquet_site.core import network
from piquet_site.core.errors import Refusal

from . import phones
from .collector import tune_collector
from .web import WebApplication
from .workers import running_workers

# Longer than a proxy keeps an idle connection (Caddy, two minutes), or a request sent as we close it gets 502.
_KEEP_ALIVE_BEHIND_PROXY = 130
_KEEP_ALIVE = 5


@contextmanager
def sole_use_of_home() -> Iterator[None]:
    """Lock the club's home for this process. The system releases the lock however the process ends."""
    lock = filelock.FileLock(settings.PIQUET_HOME / "serve.lock", blocking=False)
    try:
        lock.acquire()
    except filelock.Timeout as error:
        message = _("Piquet is already running on the data in %(folder)s. Stop that one first.")
        raise Refusal("already-running", message % {"folder": settings.PIQUET_HOME}) from error
    try:
        yield
    finally:
        lock.release()


def listen(host: str, port: int) -> socket.socket:
    """Take the port, and tell Django the address by which the site will be known."""
    try:
        listener = phones.open_port(host, port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = _("Port %(port)s is in use. Choose another with --port.")
            raise Refusal("port-busy", message % {"port": port}) from error
        message = _("Cannot listen on %(host)s, port %(port)s: %(problem)s.")
        raise Refusal(
            "cannot-listen", message % {"host": host, "port": port, "problem": error.strerror}
        ) from error
    if not network.is_loopback(host) and not settings.PIQUET_URL:
        # A laptop's address and name change with the hall's network.
        settings.ALLOWED_HOSTS = ["*"]
    if host in ("", "0.0.0.0", "::"):
        settings.PIQUET_ANY_ADDRESS = not settings.PIQUET_URL
        host = next(iter(network.local_addresses()), "127.0.0.1")
    name = f"[{host}]" if ":" in host else host
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, name]
    settings.PIQUET_URL = settings.PIQUET_URL or f"http://{name}:{listener.getsockname()[1]}"
    return listener


def run(listener: socket.socket) -> None:
    """Serve until Ctrl-C."""
    # Having stopped, uvicorn raises again the signal that it caught.
    with suppress(KeyboardInterrupt), running_workers():
        tune_collector()
        web_server().run([listener])


def web_server() -> uvicorn.Server:
    web = WebApplication(WSGIHandler())

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            host, port = sockets[0].getsockname()[:2] if sockets else ("", 0)
            # A site that was given its address, as behind a proxy, is reached only by that.
            if network.is_loopback(host) and network.is_local_only():
                phones.door = phones.Door(self, port)
            await super().startup(sockets)

        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            phones.door = None
            web.streams.close()
            await super().shutdown(sockets)

    return Server(
        uvicorn.Config(
            web,
            interface="asgi3",
            loop="piquet_site.server.windows:new_loop" if sys.platform == "win32" else "auto",
            http="h11",  # httptools, if it were installed, would take headers of any length.
            ws="websockets-sansio",
            # Compressing would cost each socket a buffer, and each view more time than making it.
            ws_per_message_deflate=False,
            ws_max_size=1024 * 1024,
            ws_ping_interval=10,
            ws_ping_timeout=10,
            log_config=None,
            access_log=False,
            timeout_keep_alive=_KEEP_ALIVE_BEHIND_PROXY if settings.SECURE_SSL_REDIRECT else _KEEP_ALIVE,
            timeout_graceful_shutdown=5,
        )
    )
