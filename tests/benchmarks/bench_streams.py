"""What 2,000 idle live streams cost the server."""

import asyncio
import sys

import psutil

from .harness import allow_open_files, report, scratch_club
from .wire import Connection

STREAMS = 2000


async def measure(url, process):
    await Connection(url).ask("GET", "/healthz?only=web", {})  # The first sweep may not have run yet.
    before = process.memory_info().rss
    connections = [Connection(url) for _ in range(STREAMS)]
    for number, connection in enumerate(connections):
        await connection.follow(f"game:{number}")
    await asyncio.sleep(20)  # Long enough for each to be pinged.
    figures = process.num_threads(), (process.memory_info().rss - before) / 1e6
    for connection in connections:
        await connection.reader.readuntil(b"data: ping")
        connection.close()
    return figures


def main():
    allow_open_files()
    with scratch_club() as (home, variables):
        from tests.support.server import Server

        with Server(home, **variables) as server:
            threads, megabytes = asyncio.run(measure(server.url, psutil.Process(server.process.pid)))
    return all(
        [
            report("Threads in all", threads, met=threads < 40, target="under 40"),
            report("More memory", f"{megabytes:.0f} MB", met=megabytes < 100, target="under 100 MB"),
        ]
    )


if __name__ == "__main__":
    sys.exit(not main())
