"""The address at which other people reach this site."""

import ipaddress
from typing import Any
from urllib.parse import urlsplit

import netifaces
from django.conf import settings
from django.utils.translation import gettext as _

from .errors import Conflict


def absolute_url(path: str) -> str:
    """For mail, QR codes and the terminal, where there is no request to take the host from."""
    return f"{settings.PIQUET_URL}{path}"


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def local_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest for a hall's wifi first. Only the system's tables are read."""
    routes: dict[Any, Any] = netifaces.gateways()
    default = routes.get("default", {}).get(netifaces.AF_INET, (None, None))[1]
    routed = {interface for _gateway, interface, _is_default in routes.get(netifaces.AF_INET, [])}
    ranks = {}
    for interface in netifaces.interfaces():
        for found in netifaces.ifaddresses(interface).get(netifaces.AF_INET, []):
            address = ipaddress.ip_address(found["addr"])
            if address.is_loopback or address.is_link_local or address.is_unspecified:
                continue
            # A VPN may hold the default route, but no phone shares a point-to-point link.
            is_tunnel = "broadcast" not in found or found.get("netmask") == "255.255.255.255"
            # To its virtual machines and containers, this machine is the router, and takes the first address.
            is_router = found["addr"].endswith(".1")
            ranks[found["addr"]] = (is_tunnel, interface != default, interface not in routed, is_router)
    return sorted(ranks, key=ranks.__getitem__)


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
