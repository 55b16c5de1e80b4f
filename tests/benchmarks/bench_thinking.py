"""People's moves on the laptop's one process, with and without the expert thinking at other tables.

Quiet and busy spells take turns, so that whatever else the machine is doing falls on both.
"""

import asyncio
import json
import sys
import time
from statistics import median

from .bench_tables import sit
from .harness import percentile, report, scratch_club

SPELLS, MOVES, EXPERT_TABLES = 4, 60, 8
PAUSE = 0.05
LIMIT = 1.5


def time_moves(server, script):
    from .scripts import seat_tables

    return asyncio.run(play(server.url, seat_tables(1)[0], script))


async def play(url, table, script):
    """How long after each move the opponent had the view."""
    sockets, times = await sit(url, table), []
    for seat, body in script:
        start = time.perf_counter()
        sockets[seat].send(json.dumps(body).encode())
        await sockets[1 - seat].reach(body["number"] + 1)
        times.append(time.perf_counter() - start)
        await asyncio.sleep(PAUSE)
    for socket in sockets:
        socket.close()
    return times


def time_moves_beside_experts(server, script):
    """Also gives how many moves the experts made meanwhile."""
    from accounts.players.services import computer_players
    from games.services.play import call_off
    from tests.support.background import wait_until
    from tests.support.games import new_game, state_of

    games = [new_game(*computer_players("expert", 2), seed=None) for _ in range(EXPERT_TABLES)]

    def count_moves():
        return sum(state_of(game_id).number - 1 for game_id in games)

    before = wait_until(count_moves)
    times = time_moves(server, script)
    made = count_moves() - before
    for game_id in games:
        call_off(game_id)
    time.sleep(2)  # For the thoughts in hand to end.
    return times, made


def main():
    with scratch_club() as (home, variables):
        from tests.support.server import Server

        from .scripts import write_script

        script, quiet, busy, thoughts = write_script()[:MOVES], [], [], 0
        with Server(home, **variables) as server:
            time_moves(server, script)  # To warm up.
            for _ in range(SPELLS):
                quiet += time_moves(server, script)
                times, made = time_moves_beside_experts(server, script)
                busy, thoughts = busy + times, thoughts + made
    for name, times in (("Quiet", quiet), (f"Beside {thoughts} of the expert's moves", busy)):
        print(f"{name}: median {median(times) * 1e3:.1f} ms, p95 {percentile(times, 0.95) * 1e3:.1f} ms")
    ratio = median(busy) / median(quiet)
    return report("Busy / quiet", f"{ratio:.2f}×", met=thoughts > 0 and ratio <= LIMIT, target=f"{LIMIT}×")


if __name__ == "__main__":
    sys.exit(not main())
