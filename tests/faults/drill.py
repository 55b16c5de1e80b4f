"""What every drill does around its fault, and what must be true afterwards."""

import threading
import time
from collections import Counter
from contextlib import contextmanager, suppress

import httpx

from tests.support.background import wait_until
from tests.support.clients import RETRY_SECONDS, Client, set_up_tournament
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


def let_outage_last(seconds=OUTAGE):
    """The length of an outage is itself the fault, so this is a fixed wait."""
    time.sleep(seconds)


class Drill:
    """The tournament that is under way, and what a drill can wait for in it."""

    def __init__(self, event, clients):
        self.slug, self.tokens, self._clients = event["slug"], event["tokens"], clients

    def wait_for_moves(self, count):
        """Wait until so many more moves are acknowledged, or round 1 has none left."""
        enough = self._count_moves() + count
        wait_until(lambda: self._count_moves() >= enough or self.is_round_played(), 120)

    def is_round_played(self):
        """Whether both games of round 1 are over. Nobody begins round 2 until the fault is mended."""
        return all(client.finished for client in self._clients)

    def _count_moves(self):
        return sum(len(client.acknowledged) for client in self._clients)


@contextmanager
def tournament_under_way(url, home, *, second_url=None, **variables):
    """Enters its block in the middle of round 1 of 2. Once the block has mended its fault, all must end well.

    At each table the second seat plays through `second_url`, so that every move must cross between processes.
    """
    event = set_up_tournament(home, players=4, rounds=2, deals=1, seconds=SECONDS, **variables)
    stop, mended, heard = threading.Event(), threading.Event(), threading.Event()
    # The players keep their pace until the live stream has shown that it follows them.
    clients = [
        Client((url, second_url or url), player, token, stop, hurry=heard)
        for player, token in event["tokens"].items()
    ]
    threads = [
        threading.Thread(target=c.play, args=(lambda game: game == 1 or mended.is_set(),)) for c in clients
    ]
    threads.append(threading.Thread(target=_watch, args=(url, event, stop, mended, heard)))
    for thread in threads:
        thread.daemon = True
        thread.start()
    try:
        drill = Drill(event, clients)
        drill.wait_for_moves(10)
        yield drill
        mended.set()
        wait_until(lambda: _has_finished(url, event["slug"]) or any(c.surprises for c in clients), 180)
        assert heard.wait(10), "The live stream did not recover."
    finally:
        stop.set()
        for thread in threads:
            thread.join(60)
    assert not any(thread.is_alive() for thread in threads), "A client did not stop."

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
    while not (heard.is_set() or stop.wait(RETRY_SECONDS)):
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
