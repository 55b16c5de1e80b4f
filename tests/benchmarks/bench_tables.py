"""Many tables at once, each with a move every 3 s: how long until the opponent has the new view?

Both players follow the live stream and fetch the view at every change, as their pages do. The clients run on
the same machine. By default they use the API on the laptop's one process; see --help for the rest.
"""

import argparse
import asyncio
import itertools
import json
import random
import re
import sys
import time
from contextlib import ExitStack
from urllib.parse import urlencode

from .harness import percentile, report, scratch_club
from .wire import Connection

EVERY, MOVES, LIMIT = 3, 12, 0.3
_NUMBER = re.compile(rb'(?:data-number="|"status":"playing","number":)(\d+)')


class Player:
    def __init__(self, url, table, seat, pages):
        self.stream, self.reading, self.writing = Connection(url), Connection(url), Connection(url)
        self.game_id, self.pages = table.game_id, pages
        self.headers = (table.browser if pages else table.api)[seat]
        #: When each move number was first seen.
        self.seen = {}

    async def watch(self):
        path = f"/games/{self.game_id}/" if self.pages else f"/api/v1/games/{self.game_id}/view/"
        while True:
            await self.stream.changed()
            number = _NUMBER.search(await self.reading.ask("GET", path, self.headers))[1]
            self.seen.setdefault(int(number), time.perf_counter())

    async def move(self, body):
        if self.pages:
            path, kind, text = "/games/%s/move/", "x-www-form-urlencoded", urlencode(body, doseq=True)
        else:
            path, kind, text = "/api/v1/games/%s/moves/", "json", json.dumps(body)
        headers = self.headers | {"Content-Type": f"application/{kind}"}
        await self.writing.ask("POST", path % self.game_id, headers, text.encode())


async def play(players, script, start):
    """The wait after each move, counted from when it was due, so that a slow server cannot slow the pace."""
    due = [start + EVERY * count for count in range(len(script))]
    for at, (seat, body) in zip(due, script, strict=True):
        await asyncio.sleep(at - time.perf_counter())
        await players[seat].move(body)
    while any(max(player.seen, default=0) <= script[-1][1]["number"] for player in players):
        await asyncio.sleep(0.1)
    return [
        min(when for number, when in players[1 - seat].seen.items() if number > body["number"]) - at
        for at, (seat, body) in zip(due, script, strict=True)
    ]


async def measure(url, tables, script, pages):
    pairs = [[Player(url, table, seat, pages) for seat in (0, 1)] for table in tables]
    everyone, chance = list(itertools.chain(*pairs)), random.Random(0)
    for player in everyone:
        await player.stream.follow(f"game:{player.game_id}")
    async with asyncio.timeout(20 * EVERY * len(script)), asyncio.TaskGroup() as group:
        watchers = [group.create_task(player.watch()) for player in everyone]
        now = time.perf_counter()
        waits = await asyncio.gather(*(play(pair, script, now + chance.uniform(0, EVERY)) for pair in pairs))
        for watcher in watchers:
            watcher.cancel()
    for player in everyone:
        for connection in (player.stream, player.reading, player.writing):
            connection.close()
    return list(itertools.chain(*waits))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", action="store_true", help="Play as browsers do, with the table's HTML.")
    parser.add_argument("--server", action="store_true", help="Run the processes of docker/compose.yaml.")
    parser.add_argument("--from", dest="least", type=int, default=20, help="Tables to begin with.")
    parser.add_argument("--step", type=int, default=20, help="Tables to add until the limit is passed.")
    options, held = parser.parse_args(), 0
    with ExitStack() as stack:
        home, variables = stack.enter_context(scratch_club(postgresql=options.server))
        from tests.support.cluster import Cluster
        from tests.support.server import Server

        from .scripts import seat_tables, write_script

        script = write_script()[:MOVES]
        site = Cluster(home, variables["DATABASE_URL"]) if options.server else Server(home, **variables)
        url = stack.enter_context(site).url
        asyncio.run(measure(url, seat_tables(10), script[:2], options.pages))  # To warm up.
        for count in range(options.least, 1001, options.step):
            waits = asyncio.run(measure(url, seat_tables(count), script, options.pages))
            middle, worst = percentile(waits, 0.5), percentile(waits, 0.99)
            print(f"{count} tables: median {middle * 1e3:.0f} ms, p99 {worst * 1e3:.0f} ms", flush=True)
            if worst > LIMIT:
                break
            held = count
    return report("Most tables within 300 ms at p99", held, met=held >= 100, target="100")


if __name__ == "__main__":
    sys.exit(not main())
