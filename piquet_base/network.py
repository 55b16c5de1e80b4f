"""The address at which other people reach this site."""

import ipaddress

import ifaddr
from django.conf import settings


def absolute_url(path: str) -> str:
    """For mail, QR codes and the terminal, where there is no request to take the host from."""
    return f"{settings.PIQUET_URL}{path}"


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def local_addresses() -> list[str]:
    """This machine's IPv4 addresses on its networks, the likeliest for a hall's wifi first."""
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    usable = [text for text in found if not (is_loopback(text) or ipaddress.ip_address(text).is_link_local)]
    # Containers and VPNs favour 172.* and 10.*; home and hall routers 192.168.*.
    return sorted(usable, key=lambda text: (not text.startswith("192.168."), text.startswith("172.")))
