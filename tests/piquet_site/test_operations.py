import io
import logging
import socket
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from games.domain.terms import Terms, TimeControl
from piquet_site import limits
from piquet_site.core import uptime
from piquet_site.logs import DiscreetFormatter
from piquet_site.server.laptop import sole_use_of_home
from tests.support.background import run_sweeps
from tests.support.games import new_game, next_move, state_of
from tests.support.server import run_piquet


def test_health_and_the_admin_show_a_stopped_sweep_and_overdue_work(olga, ann, browser_of, time_machine):
    client = browser_of(olga)
    new_game(olga, ann, Terms(clock=TimeControl(30)))
    run_sweeps()
    assert client.get("/healthz").json() == {"status": "ok", "problems": []}

    time_machine.move_to(timedelta(minutes=2))

    response = client.get("/healthz")
    stopped, overdue = response.json()["problems"]
    assert (response.status_code, client.get("/healthz?only=web").status_code) == (503, 200)
    assert stopped.startswith("The sweep has stopped")
    assert overdue.startswith("Work is overdue for games: 1")
    assert "The sweep has stopped" in client.get("/admin/").text
    uptime.beat()
    assert client.get("/healthz").status_code == 200, "A laptop that has just woken is catching up."


def test_one_runaway_client_is_slowed_and_its_hall_is_not(
    ann, bill, browser_of, monkeypatch, time_machine, settings
):
    time_machine.move_to("2026-03-01 19:00 +0000", tick=False)
    monkeypatch.setattr(limits, "FROM_A_LOGIN", 3)
    monkeypatch.setattr(limits, "FROM_AN_ADDRESS", 5)
    client = browser_of(None)

    def post(token):
        return client.post("/api/v1/nothing/", headers={"Authorization": token}).status_code

    assert [post("a") for _ in range(9)] == [404] * 3 + [429] * 6
    assert [post("b"), post("c"), post("d")] == [404, 404, 429]
    time_machine.shift(60)
    assert post("a") == 404


def test_a_huge_upload_is_refused_before_it_is_read(client):
    response = client.post("/", b"", content_type="text/plain", CONTENT_LENGTH=str(limits.MOST_BYTES + 1))

    assert (response.status_code, "too large" in response.text) == (413, True)


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite can be told that its disk is full.")
@pytest.mark.django_db(transaction=True)
def test_a_full_disk_gets_a_clear_message_and_loses_nothing(ann, bill, api_of):
    clients, game_id = [api_of(ann), api_of(bill)], new_game(ann, bill, Terms("rubicon"))
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA max_page_count = 1")  # That is, no more pages than it has.
    try:
        for _ in range(100):
            game = state_of(game_id)
            move = next_move(game)
            body = {"number": game.number, "kind": move.kind, "cards": move.cards, "card": move.card or "AS"}
            if (
                response := clients[game.turn].post(f"/api/v1/games/{game_id}/moves/", body)
            ).status_code != 200:
                break
    finally:
        connection.close()

    assert (response.status_code, response.json()["error"]["code"]) == (503, "disk-full")
    assert state_of(game_id).number == game.number


def test_a_busy_port_or_a_second_server_gets_a_clear_message(db, monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *_: None)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        arguments = ["serve", "--port", str(taken.getsockname()[1])]
        with pytest.raises(CommandError, match="Choose another with --port"):
            call_command(*arguments, stdout=io.StringIO())
        with sole_use_of_home(), pytest.raises(CommandError, match="already running on the data in"):
            call_command(*arguments, stdout=io.StringIO())


def test_a_server_passes_the_deployment_checks(tmp_path):
    run = run_piquet(
        tmp_path, "check", "--deploy", "--fail-level", "WARNING", PIQUET_URL="https://piquet.example.org"
    )

    assert run.returncode == 0, run.stderr


@pytest.mark.parametrize(
    ("text", "logged"),
    [
        ('Failing row contains ({"pack":["AS","TH"]})', 'Failing row contains ({"pack":["…","…"]})'),
        ("KeyError: 'QD'", "KeyError: '…'"),
        (f"Internal Server Error: /setup/{'0a' * 16}/", "Internal Server Error: /setup/…/"),
        ("postgres://piquet:hunter2@db/piquet", "postgres://piquet:…@db/piquet"),
        (
            "SELECT a AS b FROM accounts_rating_change_table",
            "SELECT a AS b FROM accounts_rating_change_table",
        ),
    ],
)
def test_the_log_holds_no_cards_or_secrets(text, logged):
    assert DiscreetFormatter().format(logging.makeLogRecord({"msg": text})) == logged
