"""The processor time of a move on the socket, with both views pushed, against a DRF view that commits one row.

Signed-in pages play whole games. Add --server for the processes of docker/compose.yaml, PostgreSQL's included.
"""

import argparse
import asyncio
import json
import sys
from statistics import fmean, median

from .harness import processor_time, report, running_site
from .wire import Connection, Socket

#: Long enough for the server to finish what it does after answering.
SETTLE = 0.003


async def play(url, table, script, list_processes):
    """The time of each move of one game, and of as many bare requests made between them."""
    sockets = [await Socket.open(url, table.game_id, headers) for headers in table.browser]
    http, moves, rows = Connection(url), [], []
    await asyncio.sleep(0.6)  # Until their arrival has been shared.
    processes = list_processes()
    for seat, body in script:
        text, start = json.dumps(body).encode(), processor_time(processes)
        sockets[seat].send(text)
        for socket in sockets:
            await socket.reach(body["number"] + 1)
        await asyncio.sleep(SETTLE)
        moves.append((middle := processor_time(processes)) - start)
        await http.ask(
            "POST", "/api/v1/one-row/", table.api[seat] | {"Content-Type": "application/json"}, text
        )
        await asyncio.sleep(SETTLE)
        rows.append(processor_time(processes) - middle)
    for each in (*sockets, http):
        each.close()
    return moves, rows


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--server", action="store_true", help="Run the processes of docker/compose.yaml.")
    parser.add_argument("--games", type=int, default=15)
    options = parser.parse_args()
    with running_site(server=options.server) as (url, list_processes):
        from .scripts import seat_tables, write_script

        script = write_script()
        played = [asyncio.run(play(url, t, script, list_processes)) for t in seat_tables(options.games + 1)]
    games, bare = zip(*played[1:], strict=True)  # In the first, the server was warming up.
    # Medians leave out the sweeps, which run in the same process; the mean then counts every kind of move.
    by_move = [median(times) for times in zip(*games, strict=True)]
    move, row = fmean(by_move), median(each for game in bare for each in game)
    first, closing = by_move[0], by_move[-1]
    print(f"{options.games} games of {len(script)} moves, in ms of processor time. One row: {row * 1e3:.2f}.")
    print(
        f"A move: {move * 1e3:.2f}; the first: {first * 1e3:.2f}; the one that closes: {closing * 1e3:.2f}."
    )
    # The first also has its notice of the start withdrawn, so this is the harder comparison.
    print(f"Closing / the mean move: {closing / move:.2f}×")
    return all(
        [
            report("Move / one row", f"{move / row:.2f}×", met=move <= 1.3 * row, target="1.3×"),
            report("Closing / first", f"{closing / first:.2f}×", met=closing <= 1.5 * first, target="1.5×"),
        ]
    )


if __name__ == "__main__":
    sys.exit(not main())
