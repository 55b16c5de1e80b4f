"""How the phones in the hall reach this site."""

from dataclasses import dataclass
from urllib.parse import urlsplit

import segno
from django.urls import reverse

from piquet_site.core import network


@dataclass(frozen=True)
class Hall:
    url: str
    #: The address as a QR code, in a data URI.
    qr: str


def find_hall() -> Hall | None:
    """Find the address for phones. Returns None while only this machine can open the site."""
    url = network.absolute_url(reverse("my-table"))
    if network.is_loopback(urlsplit(url).hostname or "localhost"):
        return None
    return Hall(url, segno.make(url).svg_data_uri(scale=6, light="#fff"))
