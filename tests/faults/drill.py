"""What every drill does around its fault, and what must be true afterwards."""

import threading
from collections import Counter
from contextlib import contextmanager, suppress

import httpx

from tests.support.background import wait_until
from tests.support.clients import Client, set_up_tournament
from tests.support.cluster import run_python
from tests.support.server import run_piquet

#: For each move. An outage in a drill lasts longer, so it would cost somebody the game if it were not credited.
SECONDS = 15
OUTAGE = SECONDS + 2

_READ_BACK = """
import json
from games.models import Game, StoredEvent
games = Game.objects.filter(context="tournament:{id}")
moves = StoredEvent.objects.filter(type="game.moved", stream__in=[f"game:{{game.id}}" for game in games])
print(json.dumps([[game.ending for game in games], list(moves.values_list("stream", "request_key"))]))
"""


@contextmanager
def tournament_under_way(url, home, *, second_url=None, **variables):
    """Enters its block in the middle of round 1 of 2. Once the block has mended its fault, all must end well.

    At each table the second seat plays through `second_url`, so that every move must cross between processes.
    """
    event = set_up_tournament(home, players=4, rounds=2, deals=1, seconds=SECONDS, **variables)
    stop, mended, heard = threading.Event(), threading.Event(), threading.Event()
    clients = [
        Client((url, second_url or url), player, token, stop) for player, token in event["tokens"].items()
    ]
    threads = [
        threading.Thread(target=c.play, args=(lambda game: game == 1 or mended.is_set(),)) for c in clients
    ]
    threads.append(threading.Thread(target=_watch, args=(url, event, stop, mended, heard)))
    for thread in threads:
        thread.start()
    try:
        wait_until(lambda: sum(len(client.acknowledged) for client in clients) >= 10, 120)
        yield event
        mended.set()
        wait_until(lambda: _has_finished(url, event["slug"]) or any(c.surprises for c in clients), 180)
        assert heard.wait(10), "The live stream did not recover."
    finally:
        stop.set()
        for thread in threads:
            thread.join()

    endings, moves = run_python(home, _READ_BACK.format(id=event["id"]), **variables)
    assert [surprise for client in clients for surprise in client.surprises] == []
    assert endings == ["played"] * 4
    assert Counter(map(tuple, moves)) == Counter(move for client in clients for move in client.acknowledged)
    for command in (["verify"], ["rebuild", "--check"]):
        run = run_piquet(home, *command, **variables)
        assert run.returncode == 0, run.stdout + run.stderr


def _has_finished(url, slug):
    with suppress(httpx.TransportError):
        response = httpx.get(f"{url}/api/v1/tournaments/{slug}/", trust_env=False, timeout=10)
        return response.status_code == 200 and response.json()["status"] == "finished"
    return False


def _watch(url, event, stop, mended, heard):
    """As a page does: reconnect when the stream ends. Only a change pushed after the mending counts."""
    topics = [("topic", f"player:{player}") for player in event["tokens"]]
    while not (heard.is_set() or stop.wait(0.3)):
        with (
            suppress(httpx.TransportError),
            httpx.stream("GET", f"{url}/live/", params=topics, trust_env=False, timeout=20) as stream,
        ):
            changes = pushed = 0
            for line in stream.iter_lines():
                changes += line == "data: changed"
                pushed += line == "data: changed" and changes > 1 and mended.is_set()
                if pushed > 3:
                    heard.set()
                if heard.is_set() or stop.is_set():
                    return
