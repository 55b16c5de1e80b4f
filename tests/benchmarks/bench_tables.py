"""Many tables at once, each with a move every 3 s: how long until the opponent has the new view?

The players are signed-in pages on the socket, on the same machine as the server. A whole game takes ten minutes, so by
default the tables start at every stage of one and play for a minute. One that finishes sits down to the next.
"""

import argparse
import asyncio
import gc
import itertools
import json
import random
import sys
import time

from .harness import percentile, processor_time, report, running_site
from .lobby_tabs import LobbyTab
from .wire import Socket

EVERY, LIMIT, TARGET = 3, 0.3, 500


async def sit(url, table):
    return [await Socket.open(url, table.game_id, headers) for headers in table.browser]


async def play(url, legs, sockets, due):
    """The wait after each move, counted from when it was due, so that a slow server cannot slow the pace."""
    waits = []
    for table, script in legs:
        sockets = sockets or await sit(url, table)
        for seat, body in script:
            await asyncio.sleep(due - time.perf_counter())
            sockets[seat].send(json.dumps(body).encode())
            await sockets[1 - seat].reach(body["number"] + 1)
            waits.append(sockets[1 - seat].seen[body["number"] + 1] - due)
            await sockets[seat].reach(body["number"] + 1)
            due += EVERY
        for socket in sockets:
            socket.close()
        sockets = None
    return waits


async def measure(url, plans, list_processes, tabs=()):
    """Every wait, and the share of one core that the serving processes used."""
    pairs, chance = [await sit(url, legs[0][0]) for legs in plans], random.Random(0)
    for tab in tabs[:1]:  # To warm up: a lobby that is open has been drawn before.
        await tab.pages.ask("GET", "/play/", tab.headers)
    lobbies, refresh_seconds = [], asyncio.Future()
    for tab in tabs:
        await tab.open()
        lobbies.append(asyncio.create_task(tab.keep_open(refresh_seconds)))
    if tabs:
        refresh_seconds.set_result(await tabs[0].read_lists())
    processes = list_processes()
    gc.disable()  # This process stands for every browser at once, and its pauses would count as the server's.
    start, used = time.perf_counter(), processor_time(processes)
    waits = await asyncio.gather(
        *(play(url, *each, start + chance.uniform(0, EVERY)) for each in zip(plans, pairs, strict=True))
    )
    gc.enable()
    for lobby in lobbies:
        assert lobby.cancel(), lobby.exception()
    assert not tabs or any(tab.turns for tab in tabs), "No lobby heard of a turn."
    return list(itertools.chain(*waits)), (processor_time(processes) - used) / (time.perf_counter() - start)


def plan_tables(count, script, moves, together_at=None):
    """For each table, the games that it plays and its moves in each."""
    from .scripts import play_until, seat_tables

    plans = []
    for place, table in enumerate(seat_tables(count)):
        start = place * len(script) // count if together_at is None else together_at % len(script)
        play_until(table, script, start)
        plans.append([(table, script[start : start + moves])])
        if (left := start + moves - len(script)) > 0:
            plans[-1].append((seat_tables(1)[0], script[:left]))
    return plans


def plan_lobbies(url, plans):
    """A tab at Play for each player who begins at a table."""
    from games.models import Game
    from piquet_site.core.sharing import variant

    tables = [legs[0][0] for legs in plans]
    games = Game.objects.with_players().in_bulk([table.game_id for table in tables])
    return [
        LobbyTab(url, headers, player, variant())
        for table in tables
        for headers, player in zip(table.browser, games[table.game_id].players, strict=True)
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--server", action="store_true", help="Run the processes of docker/compose.yaml.")
    parser.add_argument("--tables", type=int, nargs="+", default=[TARGET], help="Try each, until one misses.")
    parser.add_argument("--moves", type=int, default=20, help="Moves at each table.")
    parser.add_argument(
        "--whole", action="store_true", help="Play every game from its first move to its last."
    )
    parser.add_argument(
        "--start", type=int, help="Start every table at this move: 0 is the first, -1 the last."
    )
    parser.add_argument("--lobby", action="store_true", help="Keep Play open beside every player's table.")
    options, held = parser.parse_args(), 0
    with running_site(server=options.server) as (url, list_processes):
        from .scripts import write_script

        script = write_script()
        moves, start = (len(script), 0) if options.whole else (options.moves, options.start)
        asyncio.run(measure(url, plan_tables(10, script, 1), list_processes))  # To warm up.
        for count in options.tables:
            plans = plan_tables(count, script, moves, start)
            tabs = plan_lobbies(url, plans) if options.lobby else []
            waits, share = asyncio.run(measure(url, plans, list_processes, tabs))
            middle, worst = percentile(waits, 0.5), percentile(waits, 0.99)
            print(
                f"{count} tables, {len(waits)} moves: median {middle * 1e3:.0f} ms, p99 {worst * 1e3:.0f} ms, "
                f"longest {max(waits) * 1e3:.0f} ms; serving took {share:.0%} of a core "
                f"and {sum(each.memory_full_info().pss for each in list_processes()) / 1e6:.0f} MB",
                flush=True,
            )
            if tabs:
                print(f"The slowest redraw took {max(tab.longest_redraw for tab in tabs):.1f} s", flush=True)
            if worst > LIMIT:
                break
            held = count
    played = "whole games" if options.whole else f"{moves} moves each, not whole games"
    return report(f"Tables within 300 ms at p99 ({played})", held, met=held >= TARGET, target=TARGET)


if __name__ == "__main__":
    sys.exit(not main())
