"""Letting phones into a running server. Its "network" is a second loopback address, so nothing listens beyond."""

import io
import socket
import sys
import threading
import webbrowser
from urllib.parse import urlsplit

import pytest
from django.core.management import call_command
from django.test import Client

from piquet_site.core import network
from piquet_site.demo import cast
from piquet_site.server import laptop

PAGE, WIFI, HOTSPOT = "/admin/address/", "127.0.0.2", "127.0.0.3"
needs_more_loopback = pytest.mark.skipif(sys.platform == "darwin", reason="macOS has one loopback address.")


def at_the_laptop(user):
    client = Client(headers={"Host": "127.0.0.1", "Referer": f"http://127.0.0.1{PAGE}"})
    client.force_login(user)
    return client


def connect(address, site):
    return socket.create_connection((address, urlsplit(site).port), timeout=20)


@needs_more_loopback
def test_the_port_is_closed_then_open_follows_the_network_and_closes(site, olga, settings, monkeypatch):
    browser, addresses = at_the_laptop(olga), []
    monkeypatch.setattr(network, "local_addresses", lambda: addresses)
    assert "is on no network" in browser.post(PAGE, follow=True).text
    addresses[:] = [WIFI]
    with pytest.raises(ConnectionRefusedError):
        connect(WIFI, site)

    browser.post(PAGE)
    assert urlsplit(settings.PIQUET_URL).hostname == WIFI
    connect(WIFI, site).close()

    addresses[:] = [HOTSPOT]
    assert "has changed networks" in browser.get(PAGE).text
    browser.post(PAGE, {"url": site.replace("127.0.0.1", HOTSPOT)})
    with connect(HOTSPOT, site) as phone:
        phone.sendall(b"GET /live/?topic=club HTTP/1.1\r\nHost: laptop\r\n\r\n")
        assert phone.recv(4096).startswith(b"HTTP/1.1 200")
        browser.post(PAGE, {"close": ""})
        while phone.recv(4096):  # Its stream ends.
            pass

    for address in (WIFI, HOTSPOT):
        with pytest.raises(ConnectionRefusedError):
            connect(address, site)
    assert (settings.PIQUET_URL, "*" in settings.ALLOWED_HOSTS) == (site, False)
    connect("127.0.0.1", site).close()


@needs_more_loopback
def test_the_sample_clubs_published_password_stays_off_the_network(site, settings, monkeypatch):
    monkeypatch.setattr(network, "local_addresses", lambda: [WIFI])
    settings.PIQUET_DEMO = True
    browser = at_the_laptop(cast.found_club().organiser)

    page = browser.post(PAGE, follow=True).text

    assert cast.private_passwords()["player"] in page
    assert not any(Client().login(username=name, password=cast.PASSWORD) for name in ("player", "organiser"))
    assert "Let phones in" in browser.post(PAGE, {"close": ""}, follow=True).text
    assert Client().login(username="player", password=cast.PASSWORD)


def test_a_site_that_was_given_its_address_has_no_button(olga):
    assert "was set when Piquet was started" in at_the_laptop(olga).post(PAGE, follow=True).text


@pytest.mark.parametrize(
    ("arguments", "is_terminal", "is_remote", "opens"),
    [
        ([], True, False, True),
        (["--no-browser"], True, False, False),
        ([], False, False, False),
        ([], True, True, False),
    ],
)
def test_serve_opens_the_browser_on_a_desktop(
    db, settings, monkeypatch, arguments, is_terminal, is_remote, opens
):
    settings.PIQUET_URL, settings.ALLOWED_HOSTS, opened, printed = "", ["testserver"], [], io.StringIO()
    printed.isatty = lambda: is_terminal
    monkeypatch.setenv("DISPLAY", ":9")
    monkeypatch.setenv("SSH_CONNECTION", "made up")
    if not is_remote:
        monkeypatch.delenv("SSH_CONNECTION")
    monkeypatch.setattr(webbrowser, "open", opened.append)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr(laptop, "run", lambda listener: None)
    earlier = set(threading.enumerate())

    call_command("serve", "--port", "0", *arguments, stdout=printed)
    for thread in set(threading.enumerate()) - earlier:
        thread.join()

    assert ["/setup/" in url and url in printed.getvalue() for url in opened] == [True] * opens
