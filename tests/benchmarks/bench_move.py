"""A move over HTTP against a DRF view that commits one row. Add --postgresql to run on that."""

import http.client
import json
import sys
import time
from statistics import median

from .harness import report, scratch_club, wants_postgresql

GAMES = 6
#: So many moves at each end of a game stand for its first and its last.
ENDS = 10


def timed_post(connection, path, body, headers):
    start = time.perf_counter()
    connection.request("POST", path, json.dumps(body), headers | {"Content-Type": "application/json"})
    response = connection.getresponse()
    answer = response.read()
    assert response.status == 200, answer
    return time.perf_counter() - start


def main():
    with scratch_club(postgresql=wants_postgresql()) as (home, variables):
        from tests.support.server import Server

        from .scripts import seat_tables, write_script

        script, games, bare = write_script(), [], []
        with Server(home, **variables) as server:
            connection = http.client.HTTPConnection(server.url.removeprefix("http://"))
            for table in seat_tables(GAMES + 1):
                games.append([])
                for seat, body in script:
                    path = f"/api/v1/games/{table.game_id}/moves/"
                    games[-1].append(timed_post(connection, path, body, table.api[seat]))
                    bare.append(timed_post(connection, "/api/v1/one-row/", body, table.api[seat]))
    del games[0], bare[: len(script)]  # The server was warming up.
    move, row = median(each for game in games for each in game), median(bare)
    first = median(each for game in games for each in game[:ENDS])
    last = median(each for game in games for each in game[-ENDS:])
    closing = median(game[-1] for game in games)
    print(
        f"{GAMES} games of {len(script)} moves. Median move {move * 1e3:.1f} ms; one row {row * 1e3:.1f} ms."
    )
    print(f"The move that also closes the game: {closing / first:.2f}× the first moves.")
    return all(
        [
            report("Move / one row", f"{move / row:.2f}×", met=move <= 2 * row, target="2×"),
            report("Last moves / first", f"{last / first:.2f}×", met=last <= 1.5 * first, target="1.5×"),
        ]
    )


if __name__ == "__main__":
    sys.exit(not main())
