"""Opening a running `serve` to the hall's network, and closing it again. Until then no port is open there."""

import asyncio
import socket
from collections.abc import Coroutine, Iterable
from typing import Any

import uvicorn
from django.conf import settings
from django.utils.translation import gettext as _

from piquet_site.core import network
from piquet_site.core.errors import Conflict


def open_port(host: str, port: int) -> socket.socket:
    listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    # Accepted sockets inherit this. Without it each small reply waits some 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class Door:
    """The ports of a server that was started for its own computer alone. Pages call it from their threads."""

    def __init__(self, server: uvicorn.Server, port: int) -> None:
        self._server, self._port, self._loop = server, port, asyncio.get_running_loop()
        self._closed = (settings.PIQUET_URL, settings.ALLOWED_HOSTS)
        self._listeners: dict[str, asyncio.Server] = {}
        self._changing = asyncio.Lock()

    @property
    def is_open(self) -> bool:
        return bool(self._listeners)

    def open(self) -> None:
        """Listen on the networks that this computer is on now. Call it again after they change."""
        if not (addresses := network.local_addresses()):
            text = _(
                "This computer is on no network. Join the hall's wifi or a phone's hotspot, and try again."
            )
            raise Conflict("no-network", text)
        self._wait_for(self._listen_on(addresses))

    def close(self) -> None:
        """Stop listening, and end the connections that came from the network."""
        self._wait_for(self._listen_on([]))

    def _wait_for(self, work: Coroutine[Any, Any, None]) -> None:
        asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _listen_on(self, addresses: list[str]) -> None:
        async with self._changing:
            self._drop(self._listeners.keys() - addresses)
            problem = None
            for address in addresses:
                try:
                    if address not in self._listeners:
                        await self._listen(address)
                except OSError as error:  # A VPN's address may refuse where the wifi's does not.
                    problem = error.strerror
            self._publish([f"http://{each}:{self._port}" for each in addresses if each in self._listeners])
        if addresses and not self.is_open:
            text = _("Port %(port)s cannot be opened to the network: %(problem)s.")
            raise Conflict("cannot-listen", text % {"port": self._port, "problem": problem})

    async def _listen(self, address: str) -> None:
        config = self._server.config
        shared = {"server_state": self._server.server_state, "app_state": self._server.lifespan.state}
        listener = await self._loop.create_server(
            lambda: config.http_protocol_class(config=config, **shared),  # type: ignore[call-arg]
            sock=open_port(address, self._port),
            backlog=config.backlog,
        )
        self._listeners[address] = listener
        self._server.servers.append(listener)  # So that uvicorn closes it when it stops.

    def _drop(self, addresses: Iterable[str]) -> None:
        for address in addresses:
            listener = self._listeners.pop(address)
            listener.close()
            self._server.servers.remove(listener)
            for connection in list(self._server.server_state.connections):
                if connection.transport.get_extra_info("sockname")[0] == address:
                    connection.transport.abort()

    def _publish(self, urls: list[str]) -> None:
        settings.PIQUET_ANY_ADDRESS = bool(urls)
        if not urls:
            settings.PIQUET_URL, settings.ALLOWED_HOSTS = self._closed
            return
        settings.ALLOWED_HOSTS = ["*"]  # A laptop's address and name change with the hall's network.
        if settings.PIQUET_URL not in urls:
            settings.PIQUET_URL = urls[0]


#: Set while `serve` runs, unless it was given an address.
door: Door | None = None
