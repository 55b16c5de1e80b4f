"""A laptop on a hall's network. The networks are made up, and nothing listens beyond loopback."""

import asyncio
import io
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import psutil
import pytest
from django.core.management import call_command

from piquet_site import demo
from piquet_site.core import network
from piquet_site.demo import cast
from piquet_site.server import laptop
from piquet_site.server.windows import accept_next
from tournaments.presenters.hall import find_hall


def lan(address, netmask="255.255.255.0", ptp=None):
    return SimpleNamespace(family=socket.AF_INET, address=address, netmask=netmask, ptp=ptp)


INTERFACES = {
    "loopback": lan("127.0.0.1", "255.0.0.0"),
    "unplugged": lan("169.254.3.4"),
    "off": SimpleNamespace(family=psutil.AF_LINK),
    "vm": lan("192.168.56.1"),
    "vpn": lan("10.8.0.6", ptp="10.8.0.6"),
    "windows-vpn": lan("100.64.0.7", "255.255.255.255"),
    "cable": lan("192.168.1.20"),
    "hotspot": lan("172.20.10.3"),
}


@pytest.fixture
def join(monkeypatch):
    """Put the machine on these networks. The first of `routes` holds the default route."""

    def fake(names, routes=()):
        table = "".join(f"default via {INTERFACES[name].address.rpartition('.')[0]}.1\n" for name in routes)
        interfaces = {name: [INTERFACES[name]] for name in ["loopback", "unplugged", "off", *names]}
        monkeypatch.setattr(network, "read_routes", lambda: table)
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: interfaces)

    return fake


@pytest.fixture
def serve(db, monkeypatch, settings):
    """Run `serve` up to the point of answering requests, and give what it printed."""
    create_server = socket.create_server
    monkeypatch.setattr(socket, "create_server", lambda address, **_: create_server(("127.0.0.1", 0)))
    monkeypatch.setattr(laptop, "run", lambda listener: None)
    monkeypatch.setattr("signal.signal", lambda *_: None)

    def run(host, url=""):
        settings.PIQUET_URL, settings.PIQUET_ANY_ADDRESS, settings.ALLOWED_HOSTS = url, False, ["testserver"]
        call_command("serve", "--host", host, stdout=(printed := io.StringIO()))
        return printed.getvalue()

    return run


@pytest.mark.parametrize(
    ("names", "routes", "best_first"),
    [
        ("vm vpn hotspot", "hotspot", "hotspot vm vpn"),
        ("cable hotspot", "hotspot cable", "hotspot cable"),
        ("vm vpn hotspot", "vpn hotspot", "hotspot vm vpn"),
        ("windows-vpn cable hotspot", "windows-vpn hotspot", "hotspot cable windows-vpn"),
        ("vm cable", "", "cable vm"),
        ("", "", ""),
    ],
)
def test_the_halls_network_comes_before_virtual_machines_and_vpns(join, names, routes, best_first):
    join(names.split(), routes.split())

    assert network.local_addresses() == [INTERFACES[name].address for name in best_first.split()]


@pytest.mark.parametrize(
    "routes",
    [
        "default dev tun0\ndefault via 172.20.10.1 dev wlan0 metric 100\ndefault via 10.0.0.1 dev eth0 metric 600\n",
        "default   link#17   UCSg   utun3\ndefault   172.20.10.1   UGScg   en0\ndefault   10.0.0.1   UGScIg   en5\n"
        "127   127.0.0.1   UCS   lo0\n",
        "   0.0.0.0   0.0.0.0   10.0.0.1   10.0.0.7   281\r\n   0.0.0.0   0.0.0.0   On-link   10.8.0.6   5\r\n"
        "   0.0.0.0   0.0.0.0   172.20.10.1   172.20.10.3   35\r\n",
    ],
    ids=["linux", "macos", "windows"],
)
def test_each_systems_routing_table_is_read(routes):
    assert list(map(str, network.find_gateways(routes))) == ["172.20.10.1", "10.0.0.1"]


def test_an_organiser_may_choose_another_of_the_laptops_addresses(join, serve, olga, browser_of):
    join(["vm", "cable", "hotspot"], ["hotspot"])
    hotspot, cable, vm = re.findall(r"(http://\S+)/$", serve("0.0.0.0"), re.MULTILINE)
    assert (hotspot.split(":")[1], find_hall().url.startswith(hotspot)) == ("//172.20.10.3", True)
    client = browser_of(olga)
    assert re.findall(r'name="url" value="(.*?)"', client.get("/admin/address/").text) == [cable, vm]

    client.post("/admin/address/", {"url": cable})

    assert find_hall().url.startswith(cable)
    join(["hotspot"], ["hotspot"])
    page = client.post("/admin/address/", {"url": vm}, HTTP_REFERER="/admin/address/", follow=True).text
    assert "no longer has that address" in page
    assert "has changed networks" in page


def test_an_address_that_was_given_stays(join, serve):
    join(["cable", "hotspot"], ["hotspot"])

    assert re.findall(r"http\S+", serve("0.0.0.0", "http://club.test"))[0] == "http://club.test/"
    assert network.offered_urls() == []


def test_the_published_password_opens_the_sample_club_only_on_its_own_computer(
    join, serve, settings, monkeypatch, client, browser_of
):
    def passwords(host):
        return dict(re.findall(r"(\w+) / (\S+)", serve(host)))

    join(["cable"])
    settings.PIQUET_DEMO = True
    monkeypatch.setattr(
        demo, "prepare", lambda: None
    )  # The games take seconds to play, and only logins matter.
    earlier_session = browser_of(cast.found_club().organiser)

    printed = passwords("0.0.0.0")

    assert earlier_session.get("/admin/").status_code == 302
    assert len({*printed.values(), "sample-club"}) == 3
    assert passwords("192.168.1.20") == printed
    for username, password in printed.items():
        assert not client.login(username=username, password="sample-club")
        assert client.login(username=username, password=password)
    assert passwords("127.0.0.1") == {"organiser": "sample-club", "player": "sample-club"}
    assert client.login(username="organiser", password="sample-club")


def test_on_windows_a_dropped_connection_does_not_end_the_accepting():
    outcomes = [
        OSError(22, "The specified network name is no longer available"),
        ConnectionResetError(),
        "phone",
    ]

    async def accept(listener):
        if isinstance(outcome := outcomes.pop(0), OSError):
            raise outcome
        return outcome

    def run(listener):
        with ThreadPoolExecutor() as thread:  # A browser test may have left a loop running in this one.
            return thread.submit(asyncio.run, accept_next(accept, listener)).result()

    with socket.socket() as listener:
        assert run(listener) == "phone"
    outcomes.append(OSError("closed"))
    with pytest.raises(OSError, match="closed"):
        run(listener)
