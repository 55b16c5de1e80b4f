"""The address at which other people reach this site."""

import ipaddress
import re
import socket
import subprocess
import sys
from itertools import chain
from urllib.parse import urlsplit

import psutil
from django.conf import settings
from django.utils.translation import gettext as _

from .errors import Conflict

_ROUTE_COMMANDS = {"linux": "ip -4 route show default", "win32": "route print -4 0.0.0.0"}
# The gateway; and Windows' metric, since it alone does not list the preferred route first.
_DEFAULT_ROUTE = re.compile(
    r"^ *(?:default(?: via)?|0\.0\.0\.0 +0\.0\.0\.0) +(\d+(?:\.\d+){3})(?: +[\d.]+ +(\d+))?", re.MULTILINE
)


def absolute_url(path: str) -> str:
    """For mail, QR codes and the terminal, where there is no request to take the host from."""
    return f"{settings.PIQUET_URL}{path}"


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def is_local_only() -> bool:
    """Whether the site's address opens on this machine alone."""
    return is_loopback(urlsplit(settings.PIQUET_URL).hostname or "localhost")


def is_on_laptop() -> bool:
    """Whether the site's address opens on this machine or its network, and nowhere else."""
    return settings.PIQUET_ANY_ADDRESS or is_local_only()


def local_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest for a hall's wifi first. Only the system's tables are read."""
    gateways, ranks = find_gateways(read_routes()), {}
    for found in chain.from_iterable(psutil.net_if_addrs().values()):
        if found.family != socket.AF_INET:
            continue
        own = ipaddress.IPv4Interface(f"{found.address}/{found.netmask or 32}")
        if own.ip.is_loopback or own.ip.is_link_local or own.ip.is_unspecified:
            continue
        # A VPN may hold the default route, but no phone shares a point-to-point link.
        is_tunnel = bool(found.ptp) or own.network.num_addresses == 1
        route = next((n for n, gateway in enumerate(gateways) if gateway in own.network), len(gateways))
        # To its virtual machines and containers, this machine is the router, and takes the first address.
        ranks[found.address] = (is_tunnel, route, found.address.endswith(".1"))
    return sorted(ranks, key=ranks.__getitem__)


def read_routes() -> str:
    """The routing table as the system prints it, or nothing if it will not."""
    command = _ROUTE_COMMANDS.get(sys.platform, "netstat -rn -f inet").split()
    try:
        return subprocess.check_output(command, stderr=subprocess.DEVNULL, timeout=5).decode("latin-1")
    except (OSError, subprocess.SubprocessError):
        return ""


def find_gateways(routes: str) -> list[ipaddress.IPv4Address]:
    """Those of the default routes, the preferred first."""
    found = sorted(_DEFAULT_ROUTE.findall(routes), key=lambda route: int(route[1] or 0))
    return [ipaddress.IPv4Address(gateway) for gateway, _metric in found]


def offered_urls() -> list[str]:
    """What the site may be known by, on the networks that this machine is on now. Empty if its address is fixed."""
    if not settings.PIQUET_ANY_ADDRESS:
        return []
    return [f"http://{address}:{urlsplit(settings.PIQUET_URL).port}" for address in local_addresses()]


def choose_url(url: str) -> None:
    """Put this address in QR codes and links until the site stops. Only `serve`'s one process offers any."""
    if url not in offered_urls():
        raise Conflict("no-such-address", _("This computer no longer has that address. Choose another."))
    settings.PIQUET_URL = url
