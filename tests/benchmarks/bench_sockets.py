"""What 1,000 open sockets cost: signed-in pages at 500 tables, at every stage of a game. Add --server for that."""

import asyncio
import sys

from .bench_tables import plan_tables, sit
from .harness import report, running_site

TABLES = 500


async def measure(url, plans, processes):
    await sit(url, plans[0][0][0])  # So that the code is loaded.
    before = sum(process.memory_info().rss for process in processes)
    pairs = [await sit(url, legs[0][0]) for legs in plans[1:]]
    await asyncio.sleep(12)  # Long enough for each to be pinged.
    assert not any(socket.failure for pair in pairs for socket in pair)
    more = sum(process.memory_info().rss for process in processes) - before
    return max(process.num_threads() for process in processes), more / 1e6


def main():
    with running_site(server="--server" in sys.argv) as (url, list_processes):
        from .scripts import write_script

        plans = plan_tables(TABLES + 1, write_script(), 0)
        web = [process for process in list_processes() if "postgres" not in process.name()]
        threads, megabytes = asyncio.run(measure(url, plans, web))
    return all(
        [
            report("Threads in a process", threads, met=threads < 40, target="under 40"),
            report("More memory in all", f"{megabytes:.0f} MB", met=megabytes < 150, target="under 150 MB"),
        ]
    )


if __name__ == "__main__":
    sys.exit(not main())
