"""Piquet is upgraded under a club that is in the middle of its games."""

import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import httpx

from tests.support import release_1
from tests.support.background import wait_until
from tests.support.clients import choose_move
from tests.support.server import Server, run_piquet
from tests.support.sockets import open_socket


def read(url, path):
    return httpx.get(f"{url}/api/v1/{path}", trust_env=False, timeout=30).json()


def play_out(url, game_id):
    """Play each person's seat to the end of the cards. Gives the first view."""
    tokens = [release_1.TOKENS.get(player["id"]) for player in read(url, f"games/{game_id}/")["players"]]
    with ExitStack() as stack:
        tables = [stack.enter_context(open_socket(url, game_id, token=each)) for each in tokens if each]
        first = view = tables[0].until_number(1)
        while view["status"] == "playing":
            for table in tables:
                seen = table.until_number(view["number"])
                if move := choose_move(seen):
                    table.send(move)
                    view = seen
                    break
            view = tables[0].until_number(view["number"] + 1)
    return first


def test_serve_opens_release_1s_database_and_its_games_play_on(tmp_path):
    with zipfile.ZipFile(release_1.BACKUP) as backup:
        for name in ("piquet.sqlite3", "keys/secret.key"):
            (tmp_path / Path(name).name).write_bytes(backup.read(name))
    games = release_1.GAMES.values()

    with Server(tmp_path) as server, ThreadPoolExecutor(len(games)) as players:
        resumed = list(players.map(partial(play_out, server.url), games))
        wait_until(lambda: read(server.url, "tournaments/duplicate/")["status"] == "finished")
        endings = {read(server.url, f"games/{each}/view/")["view"]["outcome"]["ending"] for each in games}

    assert [view["number"] for view in resumed] == [16, 4, 3, 5, 9, 13]
    # Each began with ten minutes, and the time for which Piquet was stopped is on nobody's clock.
    assert all(left > 500_000 for view in resumed[:2] for left in view["time_left_ms"])
    assert endings == {"played"}
    assert "Traceback" not in server.output
    assert (verified := run_piquet(tmp_path, "verify")).returncode == 0, verified.stdout + verified.stderr
