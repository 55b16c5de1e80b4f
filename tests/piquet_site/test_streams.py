"""Who may open a live stream, and how many may be open."""

import socket
import sys
from contextlib import ExitStack
from urllib.parse import urlsplit

import httpx
import pytest

from accounts.codes.services import codes_of
from accounts.models import Club, Player
from accounts.tokens.services import issue_token
from piquet_site.core import live, presence
from piquet_site.server import streams
from tests.support.background import wait_until
from tests.support.server import Server


def follow(site, **headers):
    return httpx.stream("GET", f"{site}/live/?topic=game:1", headers=headers, trust_env=False, timeout=30)


def cookie_of(client):
    return "; ".join(f"{name}={cookie.value}" for name, cookie in client.cookies.items())


def test_only_members_follow_a_private_club(site, ann, browser_of):
    def status(**headers):
        with follow(site, **headers) as stream:
            return stream.status_code

    assert status() == 200
    Club.objects.update_or_create(id=1, defaults={"members_only": True})
    dora, with_code = Player.objects.create(name="Dora"), browser_of(None)
    with_code.post("/code/", {"code": codes_of([dora])[dora.id]})

    assert [status(), status(Cookie="piquet=guessed-at"), status(Authorization="Bearer guess")] == [401] * 3
    assert status(Cookie=cookie_of(browser_of(ann))) == 200
    assert status(Cookie=cookie_of(with_code)) == 200
    assert status(Authorization=f"Bearer {issue_token(ann, 'test')}") == 200


def test_a_stream_ends_once_its_reader_has_signed_out(site, ann, browser_of, monkeypatch):
    monkeypatch.setattr(streams, "RECHECK_SECONDS", 0, raising=False)
    Club.objects.update_or_create(id=1, defaults={"members_only": True})
    client = browser_of(ann)

    with follow(site, Cookie=cookie_of(client)) as stream:
        messages = (line for line in stream.iter_lines() if line.startswith("data"))
        next(messages)
        live.announce("game:1")
        assert next(messages) == "data: changed"
        client.logout()
        live.announce("game:1")

        assert "data: ping" not in messages


def test_a_page_that_does_not_renew_its_stream_stops_counting_as_present(site, ann, browser_of, monkeypatch):
    monkeypatch.setattr(streams, "RENEW_SECONDS", 0)
    monkeypatch.setattr(streams, "OVERLAP_SECONDS", 1)
    address, headers = f"{site}/live/?topic=club&renew=1", {"Cookie": cookie_of(browser_of(ann))}

    with httpx.stream("GET", address, headers=headers, trust_env=False, timeout=30) as stream:
        wait_until(lambda: presence.who_has_open("club"))
        wait_until(lambda: not presence.who_has_open("club"))
        lines = stream.iter_lines()
        assert "event: renew" in lines

        # Until it is replaced it still tells of changes, so a late replacement makes no page redraw.
        live.announce("club")
        assert "data: changed" in lines


def test_a_stream_that_is_never_replaced_ends(site, ann, browser_of, monkeypatch):
    for name in ("RENEW_SECONDS", "OVERLAP_SECONDS", "LINGER_SECONDS"):
        monkeypatch.setattr(streams, name, 0.05)
    headers = {"Cookie": cookie_of(browser_of(ann))}

    assert (
        "event: renew" in httpx.get(f"{site}/live/?topic=club&renew=1", headers=headers, trust_env=False).text
    )


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on open files.")
@pytest.mark.parametrize(("hard", "accepted"), [(2000, 300), (256, 64)])
def test_the_site_answers_beyond_256_open_files(tmp_path, hard, accepted):
    import resource

    def limit_files():
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, hard))

    with Server(tmp_path, before_start=limit_files) as server, ExitStack() as phones:
        statuses = []
        for _ in range(300):
            phone = phones.enter_context(
                socket.create_connection(("127.0.0.1", urlsplit(server.url).port), 30)
            )
            phone.sendall(b"GET /live/?topic=tournaments HTTP/1.1\r\nHost: localhost\r\n\r\n")
            statuses.append(int(phone.recv(1000).split()[1]))

        assert statuses == [200] * accepted + [503] * (300 - accepted)
        assert httpx.get(server.url, trust_env=False, timeout=30).status_code == 200
