"""Requests that are unusual in form, sent to the real server where their framing matters."""

import json
import socket
from urllib.parse import urlsplit

import httpx
import pytest
from django.db import connection

from accounts.tokens.services import issue_token
from games.models import Game
from piquet_site import limits
from tests.support.tournaments import new_players, new_tournament
from tournaments.models import Tournament


def in_chunks(body):
    """httpx sends an iterator with no Content-Length."""
    return iter([body[:5], body[5:]])


def test_a_chunked_body_is_read_whole_up_to_the_limit(site, olga):
    new_tournament(new_players(2))
    headers = {"Authorization": f"Bearer {issue_token(olga, 'test')}", "Content-Type": "application/json"}
    with httpx.Client(base_url=f"{site}/api/v1/", headers=headers, trust_env=False, timeout=60) as api:
        body = b" " * 600_000 + b'{"terms": {"rule_set": "rubicon"}}'
        assert api.post("challenges/", content=in_chunks(body)).status_code == 201
        api.patch(
            "organise/tournaments/winter-cup/", content=in_chunks(b'{"name": "Spring Cup"}')
        ).raise_for_status()
        huge = api.post("challenges/", content=in_chunks(b" " * limits.MOST_BYTES + b"{}"))

    assert (huge.status_code, huge.json()["error"]["code"]) == (413, "too-large")
    assert (Game.objects.get().rule_set, str(Tournament.objects.get())) == ("rubicon", "Spring Cup")


def test_unfinished_bodies_hold_up_nobody_and_change_nothing(site, olga):
    head = (
        "POST /api/v1/challenges/ HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
        f"Authorization: Bearer {issue_token(olga, 'test')}\r\nContent-Length: 50\r\n\r\n"
    )
    phones = [socket.create_connection(("127.0.0.1", urlsplit(site).port), 60) for _ in range(20)]
    try:
        for phone in phones:
            phone.sendall(head.encode() + b"{}")

        assert httpx.get(f"{site}/healthz?only=web", trust_env=False, timeout=20).status_code == 200
        for phone in phones:
            phone.shutdown(socket.SHUT_WR)
            assert phone.recv(1) == b""
    finally:
        for phone in phones:
            phone.close()

    assert httpx.get(f"{site}/api/v1/games/", trust_env=False, timeout=20).json()["count"] == 0


@pytest.mark.parametrize(
    "body",
    [
        pytest.param("[" * 2000 + "]" * 2000, id="too deep to parse"),
        pytest.param('{"computer": ' + "[" * 900 + "]" * 900 + "}", id="too deep to quote"),
        r'{"computer": "\ud800"}',
        r'{"terms": {"house": {"\udfff": 1}}}',
    ],
)
def test_json_that_cannot_be_handled_is_refused(ann, api_of, body):
    response = api_of(ann).post("/api/v1/challenges/", body, content_type="application/json")

    assert (response.status_code, response.json()["error"]["code"]) == (400, "parse-error")


def test_a_whole_surrogate_pair_is_a_character(olga, api_of):
    new_tournament(new_players(2))
    body = json.dumps({"name": "Cup 🂡"})

    api_of(olga).patch("/api/v1/organise/tournaments/winter-cup/", body, content_type="application/json")

    assert str(Tournament.objects.get()) == "Cup 🂡"


def test_a_null_character_in_a_filter_is_refused(olga, browser_of):
    response = browser_of(olga).get("/admin/accounts/player/?q=%00")

    assert (response.status_code, "null character" in response.text) == (400, True)


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite can look for a null character.")
def test_a_null_character_that_reaches_postgresql_is_refused(transactional_db, client, settings):
    client.cookies[settings.SESSION_COOKIE_NAME] = "\0" * 32
    client.raise_request_exception = False

    response = client.get("/")

    assert (response.status_code, "null character" in response.text) == (400, True)


def test_a_misspelt_field_is_refused_and_other_extras_are_let_by(olga, api_of):
    api, path = api_of(olga), "/api/v1/announcements/"
    error = api.post(path, {"text": "Hello", "too": "league:1"}).json()["error"]
    assert error["fields"] == {"too": ["There is no such field. Did you mean to?"]}
    assert api.get(path).json()["results"] == []
    assert api.post(path, {"text": "Hello", "author": "Olga"}).status_code == 201
