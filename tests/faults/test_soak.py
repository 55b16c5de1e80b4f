"""PIQUET_SOAK_KILLS and PIQUET_SOAK_SEED choose how many kills, and at which moments."""

import os
import random
import time
import zipfile

from tests.faults.soak import Backups, Desk, Laptop, Play, kill_during
from tests.support.backups import leftovers_in
from tests.support.cluster import run_python
from tests.support.server import run_piquet

KILLS = int(os.environ.get("PIQUET_SOAK_KILLS", "6"))
SEED = os.environ.get("PIQUET_SOAK_SEED", "1")

SET_UP = """
import json
from django.test import Client
from accounts.models import User
from accounts.tokens.services import issue_token
from piquet_site.core.commands import migrate
migrate()
owner, browser = User.objects.create_user("olga", role="owner"), Client()
browser.force_login(owner)
tokens = {(user := User.objects.create_user(f"player{n}")).player_id: issue_token(user, "soak") for n in range(4)}
print(json.dumps({"owner": issue_token(owner, "soak"), "session": browser.session.session_key, "tokens": tokens}))
"""

READ_BACK = """
import json
from accounts.models import Player
from games.eventlog import store
from games.models import Game, StoredEvent
from games.domain.play import GAME
from tournaments.domain.evolve import TOURNAMENT
from tournaments.models import Tournament

def events(kind, stream_id, name):
    return [each.event for each in store.history(kind, stream_id) if each.event.type == name]

names, nights = dict(Player.objects.values_list("id", "name")), {}
for row in Tournament.objects.filter(venue="paper"):
    results = {}
    for made in events(TOURNAMENT, row.id, "tournament.game_made"):
        entered = events(GAME, made.game, "game.result_entered")
        results.setdefault(f"{made.round}.{made.table}", []).extend(each.totals for each in entered)
    nights[row.slug] = {
        "names": [names[each.player] for each in events(TOURNAMENT, row.id, "tournament.entered")],
        "rounds": [each.sheet.round for each in events(TOURNAMENT, row.id, "tournament.round_published")],
        "results": results,
    }
moves = StoredEvent.objects.filter(type="game.moved").order_by("id")
print(json.dumps({
    "moves": list(moves.values_list("stream", "request_key")),
    "nights": nights,
    "guests": sum(name.startswith("Guest") for name in names.values()),
    "online": list(Tournament.objects.filter(venue="online").order_by("date").values_list("slug", flat=True)),
    "endings": list(Game.objects.filter(paper=False).values_list("ending", flat=True)),
    "statuses": sorted(set(Tournament.objects.values_list("status", flat=True))),
}))
"""


def soak(laptop, workers, folders):
    play, desk, backups = workers
    chance, seen = random.Random(SEED), set()
    aims = [workers[kill % 3] for kill in range(KILLS)]
    chance.shuffle(aims)
    play.allowed.set()
    desk.allowed.set()
    for aim in aims:
        # At full speed the others would lengthen the log during each backup, and so lengthen the next backup.
        for worker in (play, desk):
            worker.pause = 0 if worker is aim else 0.25
        laptop.start()
        if aim is backups:
            backups.allowed.set()
        kill_during(aim, laptop, chance)
        backups.allowed.clear()
        for path in {path for folder in folders for path in folder.rglob("*.zip")} - seen:
            with zipfile.ZipFile(path) as archive:
                assert archive.testzip() is None, path
            seen.add(path)
        assert [worker.failure for worker in workers] == [None] * 3
    laptop.start()
    for worker in workers:
        worker.is_finishing, worker.pause = True, 0
        worker.allowed.set()
    for worker in workers:
        worker.join(300)
    assert [(worker.failure, worker.is_alive()) for worker in workers] == [(None, False)] * 3


def test_nothing_acknowledged_is_lost_or_doubled(tmp_path, capsys):
    assert KILLS >= 3, "Play, desk work and backups each need a kill."
    home, stick, log = tmp_path / "home", tmp_path / "stick", tmp_path / "serve.log"
    stick.mkdir()
    club, began = run_python(home, SET_UP), time.monotonic()
    with log.open("w") as output, Laptop(home, output) as laptop:
        play, desk = Play(laptop.url, club), Desk(laptop.url, club)
        workers = [play, desk, backups := Backups(laptop.url, club, stick, play)]
        for worker in workers:
            worker.start()
        try:
            soak(laptop, workers, [home, stick])
        finally:
            for worker in workers:
                worker.is_abandoned = True
    seconds = time.monotonic() - began

    assert run_python(home, READ_BACK) == {
        "moves": play.moves,
        "nights": desk.nights,
        "guests": 6 * len(desk.nights),
        "online": play.slugs,
        "endings": ["played"] * 4 * len(play.slugs),
        "statuses": ["finished"],
    }
    assert "Traceback" not in log.read_text()
    assert leftovers_in(home, stick) == []
    download, moves_before = backups.download
    (tmp_path / "download.zip").write_bytes(download)
    for place, *command in [
        (home, "verify"),
        (home, "rebuild", "--check"),
        (tmp_path / "from-stick", "restore", max(stick.glob("*/*.zip"))),
        (tmp_path / "from-download", "restore", tmp_path / "download.zip"),
    ]:
        run = run_piquet(place, *command)
        assert run.returncode == 0, run.stdout + run.stderr
    assert run_python(tmp_path / "from-download", READ_BACK)["moves"][: len(moves_before)] == moves_before

    with capsys.disabled():
        print(f"\n{KILLS} kills with seed {SEED} in {seconds:.0f} s.")
        for worker in workers:
            print(
                f"{type(worker).__name__}: {worker.answered} changes acknowledged, {worker.cut_off} cut off."
            )
