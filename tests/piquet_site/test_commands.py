"""The commands as a user runs them: each a process of its own, on a folder of its own."""

import json
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import httpx
import pytest

from tests.support.server import Server, piquet_environment, run_piquet


@pytest.fixture(scope="module")
def simulated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("simulated")
    run = run_piquet(folder, "simulate", "--players", 5, "--rounds", 3, "--seed", 1, "--json")
    assert run.returncode == 0, run.stderr
    return folder, json.loads(run.stdout)


@pytest.fixture
def home(simulated, tmp_path):
    return shutil.copytree(simulated[0], tmp_path / "home")


def test_a_simulation_plays_every_round_and_its_seed_repeats_it(simulated, home):
    summary = simulated[1]
    assert [(len(each["matches"]), len(each["byes"])) for each in summary["rounds"]] == [(2, 1)] * 3
    assert sum(row["points"] for row in summary["standings"]) == 9

    again = json.loads(
        run_piquet(home, "simulate", "--players", 5, "--rounds", 3, "--seed", 1, "--json").stdout
    )

    assert again["standings"] == summary["standings"]
    assert again["slug"] != summary["slug"]


def test_verify_passes_until_an_event_is_altered_and_then_names_it(simulated, home):
    assert run_piquet(home, "rebuild", "--check").returncode == run_piquet(home, "verify").returncode == 0
    stream = f"game:{simulated[1]['rounds'][0]['matches'][0]['games'][0]}"
    with closing(sqlite3.connect(home / "piquet.sqlite3")) as database, database:
        database.execute("DROP TRIGGER event_log_no_update")
        database.execute("UPDATE event_log SET actor = 'x' WHERE stream = ? AND sequence = 9", [stream])

    run = run_piquet(home, "verify")

    assert (run.returncode, run.stdout) == (1, f"{stream}, event 9: it does not match its hash\n")


def test_bad_input_gets_one_line(home):
    run = run_piquet(home, "simulate", "--players", "many")

    assert run.returncode == 2
    assert run.stderr.count("\n") == 1
    assert "give a whole number from 2 to 2000" in run.stderr


def test_serve_prints_a_link_that_works_once_and_stops_cleanly_with_a_stream_open(home):
    with Server(home) as server, httpx.Client(base_url=server.url, trust_env=False, timeout=30) as client:
        assert server.url.startswith("http://127.0.0.1:")
        link = re.search(r"\S+/setup/\S+", server.output)[0]
        client.get(link).raise_for_status()
        form = {
            "club_name": "Club",
            "time_zone": "UTC",
            "name": "Olga",
            "username": "olga",
            "password": "long enough",
        }
        made = client.post(link, data=form | {"csrfmiddlewaretoken": client.cookies["csrftoken"]})
        assert (made.status_code, client.get("/admin/").status_code, client.get(link).status_code) == (
            302,
            200,
            404,
        )
        assert "real players" in run_piquet(home, "simulate", "--players", 2).stderr

        with client.stream("GET", "/live/?topic=tournaments") as stream:
            lines = stream.iter_lines()
            assert "data: changed" in (next(lines), next(lines))
            assert server.stop() == 0

    assert server.output.endswith("Press Ctrl-C to stop.\nMaking a last backup…\nPiquet has stopped.\n")


@pytest.mark.parametrize("url", ["smtp+tls://olga:secret#1@127.0.0.1:587", "secret@127.0.0.1"])
def test_a_mail_address_that_cannot_be_read_gets_one_line_without_its_password(tmp_path, url):
    run = run_piquet(tmp_path, "check", EMAIL_URL=url)
    assert (run.returncode, run.stderr.count("\n"), "secret" in run.stderr) == (1, 1, False)
    assert "write # as %23" in run.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="It has no SIGHUP.")
def test_closing_the_terminal_makes_a_last_backup(home):
    with subprocess.Popen(
        [sys.executable, "-m", "piquet_site", "serve", "--port", "0"],
        env=piquet_environment(home),
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
    ) as process:
        try:
            url = re.search(r"running at (\S+)", process.stdout.readline().decode())[1]
            httpx.get(url, trust_env=False, timeout=30)
            before = set(home.glob("backups/daily-*.zip"))
            process.stdout.close()
            process.send_signal(signal.SIGHUP)
            process.wait(30)
        finally:
            process.kill()

    assert set(home.glob("backups/daily-*.zip")) - before
