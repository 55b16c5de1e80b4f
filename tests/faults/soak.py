"""A club at work on a laptop that keeps being killed. Each worker goes by its own memory of what was acknowledged."""

import io
import itertools
import os
import signal
import subprocess
import sys
import threading
import time
import zipfile
from contextlib import suppress

import httpx

from tests.support.background import POLL_SECONDS, wait_until
from tests.support.clients import choose_move
from tests.support.postgresql import free_port
from tests.support.server import ROOT, piquet_environment

DESK = "/api/v1/organise/tournaments/"
#: For each round: the table, its totals, and the reason for a correction.
SLIPS = [(1, [105, 61], ""), (1, [61, 105], "Wrong way round"), (2, [110, 72], ""), (3, [83, 120], "")]
#: The desk's pace. With none it would crowd out the players.
TYPING_SECONDS = 0.05


class Laptop:
    def __init__(self, home, log):
        port = free_port()
        self.url, self.pid = f"http://127.0.0.1:{port}", None
        command = [sys.executable, "-m", "tests.faults.launcher", str(port)]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": log}
        self._launcher = subprocess.Popen(command, cwd=ROOT, env=piquet_environment(home), text=True, **pipes)

    def start(self):
        print(file=self._launcher.stdin, flush=True)
        self.pid = int(self._launcher.stdout.readline())

    def kill(self):
        pid, self.pid = self.pid, None
        with suppress(ProcessLookupError):
            os.killpg(pid, signal.SIGKILL)
        assert int(self._launcher.stdout.readline()) == -signal.SIGKILL, "It had stopped by itself."

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        try:
            if self.pid:
                self.kill()
        finally:
            self._launcher.communicate(timeout=60)


class Worker(threading.Thread):
    """Does one piece of work after another. A request that gets no answer is sent again.

    Every loop here sends, and so ends once the test, which has deadlines, sets `is_abandoned`.
    """

    def __init__(self, url, club):
        super().__init__(daemon=True)
        self.http, self.club = httpx.Client(base_url=url, trust_env=False, timeout=120), club
        self.allowed = threading.Event()
        self.is_finishing = self.is_abandoned = False
        self.failure = None
        #: Of requests that change something: how many were answered or cut off, and how long the last took.
        self.answered, self.cut_off, self.seconds = 0, 0, 0.05
        self.sending = threading.Event()
        #: Seconds to wait before each change.
        self.pause = 0

    def run(self):
        try:
            for number in itertools.count(1):
                self.allowed.wait()
                if self.is_finishing:
                    return
                self.work(number)
        except BaseException as error:
            self.failure = error

    def send(self, method, path, token=None, **options):
        """Gives the response, or None if there was none."""
        assert not self.is_abandoned
        headers = {"Authorization": f"Bearer {token or self.club['owner']}"}
        if changes := method == "POST":
            time.sleep(self.pause)
            self.sending.set()
        began = time.monotonic()
        try:
            response = self.http.request(method, path, headers=headers, **options)
        except httpx.TransportError as error:
            self.cut_off += changes and not isinstance(error, httpx.ConnectError)
            time.sleep(POLL_SECONDS)
            return None
        assert response.status_code < 400, f"{response.status_code} from {path}: {response.text[:500]}"
        if changes:
            self.answered, self.seconds = self.answered + 1, time.monotonic() - began
        return response

    def insist(self, method, path, token=None, **options):
        while (response := self.send(method, path, token, **options)) is None:
            pass
        return response

    def get(self, path, token=None):
        return self.insist("GET", path, token).json()

    def post(self, path, body, token=None):
        return self.insist("POST", path, token, json=body).json()

    def create(self, name, **settings):
        """Gives its slug. With no answer, look before asking again: two tournaments may share a name."""
        while (response := self.send("POST", DESK, json={"name": name, "settings": settings})) is None:
            for listed in self.get("/api/v1/tournaments/?status=open")["results"]:
                if listed["name"] == name:
                    return listed["slug"]
        return response.json()["slug"]


class Play(Worker):
    """Online tournaments, whose second round the laptop must start by itself."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.moves, self.slugs = [], []

    def work(self, number):
        terms = {"house": {"deals": 1}, "clock": {"seconds": 600, "per_move": True}}
        plan = {"venue": "online", "pace": "interval", "interval": 0, "rounds": 2, "appear_within": 3600}
        slug = self.create(f"Online {number}", terms=terms, **plan)
        self.slugs.append(slug)
        self.post(f"{DESK}{slug}/admit/", {"players": list(self.club["tokens"])})
        self.post(f"{DESK}{slug}/publish-round/", {"round": 1})
        while self.get(f"{DESK}{slug}/")["status"] != "finished":
            for game in self.get("/api/v1/games/?status=waiting")["results"]:
                if not game["paper"]:
                    self._play(game["id"], [self.club["tokens"][player["id"]] for player in game["players"]])
            time.sleep(POLL_SECONDS)

    def _play(self, game_id, tokens):
        path = f"/api/v1/games/{game_id}/"
        for token in tokens:
            self.post(f"{path}ready/", {}, token)
        for token in itertools.cycle(tokens):
            view = self.get(f"{path}view/", token)["view"]
            while view["status"] != "closed" and (move := choose_move(view)):
                view = self.post(f"{path}moves/", move, token)["view"]
                self.moves.append([f"game:{game_id}", move["key"]])
            if view["status"] == "closed":
                return


class Desk(Worker):
    """Club nights on paper: walk-ins, rounds, results and a correction."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        #: By slug: who was admitted, and the totals that were entered at each table in turn.
        self.nights = {}

    def work(self, number):
        slug = self.create(f"Night {number}", venue="paper", pace="manual", rounds=2)
        night = self.nights[slug] = {"names": [], "rounds": [], "results": {}}
        for seat in "ABCDEF":
            self.post(f"{DESK}{slug}/admit/", {"name": f"Guest {number}{seat}"})
            night["names"].append(f"Guest {number}{seat}")
        for round_number in (1, 2):
            self.post(f"{DESK}{slug}/publish-round/", {"round": round_number})
            night["rounds"].append(round_number)
            for table, totals, reason in SLIPS:
                slip = {"round": round_number, "table": table, "first": totals[0], "second": totals[1]}
                self.post(f"{DESK}{slug}/enter-result/", slip | {"reason": reason, "insist": True})
                night["results"].setdefault(f"{round_number}.{table}", []).append(totals)
                time.sleep(TYPING_SECONDS)


class Backups(Worker):
    """The owner downloads a backup, or has the daily one made and copied to the second folder."""

    def __init__(self, url, club, second_folder, play):
        super().__init__(url, club)
        self.second_folder, self.play = second_folder, play
        self.http.cookies.update({"piquet": club["session"], "csrftoken": "x" * 32})
        #: The last download, and the moves that had been acknowledged before it was asked for.
        self.download = None

    def work(self, number):
        form, moves = {"csrfmiddlewaretoken": "x" * 32}, list(self.play.moves)
        if number % 2 == 0:
            self.insist("POST", "/admin/backups/", data=form | {"folder": str(self.second_folder)})
            return
        content = self.insist("POST", "/admin/backups/", data=form).content
        assert zipfile.ZipFile(io.BytesIO(content)).testzip() is None
        self.download = content, moves


def kill_during(worker, laptop, chance):
    """Let some requests be answered, then kill part of the way through the next."""
    enough = worker.answered + (1 if isinstance(worker, Backups) else chance.randint(1, 8))
    fraction = chance.uniform(0, 1.1)
    wait_until(lambda: worker.answered >= enough or worker.failure, 180)
    worker.sending.clear()
    assert worker.failure is None, worker.failure
    assert worker.sending.wait(180), f"The work has stalled: {worker.failure!r}"
    time.sleep(fraction * min(worker.seconds, 30))  # The moment of the kill is the fault under test.
    laptop.kill()
