"""Every page and list, before and after the club's history grows tenfold: its queries and its time."""

import itertools
import random
import sys
import time
from datetime import timedelta

from .harness import report, scratch_club, wants_postgresql

#: The smaller history. It fills a page of every list, so that both sizes draw as many rows.
GAMES, TOURNAMENTS, MEMBERS = 1000, 60, 120
REPEATS = 5
#: A download is a whole history by its nature, and health needs a worker.
LEFT_OUT = ("/account/download/", "/healthz")


def add_history(player, members):
    """A tenth of the games, and every tournament, are the player's own."""
    from django.utils import timezone

    from accounts.ratings.services import update_ratings
    from games.domain.terms import Terms
    from games.services.creation import NewGame, create_games
    from tests.support.tournaments import new_tournament, play_rounds

    chance, now = random.Random(), timezone.now()
    pairs = [chance.sample(members, 2) for _ in range(GAMES)]
    pairs = [(player if number % 10 == 0 else first, second) for number, (first, second) in enumerate(pairs)]
    played = {"rated": True, "paper": True, "totals": (104, 70)}
    create_games(
        [
            NewGame(
                pair, Terms(), "casual", played_at=now - timedelta(hours=chance.randrange(9999)), **played
            )
            for pair in pairs
        ]
    )
    for _ in range(TOURNAMENTS):
        play_rounds(new_tournament([player, chance.choice(members)], "Past", rounds=1))
    update_ratings()


def measure(scene):
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    from tests.support.routes import all_routes

    figures = {}
    for role, route in itertools.product(("player", "owner"), all_routes()):
        path = scene.path_of(route).replace(scene.values["/"]["player_id"], scene.users["player"].player_id)
        if "GET" not in route.methods or route.pattern in (*figures, *LEFT_OUT) or "logout" in path:
            continue
        client = Client(headers={"Host": "localhost"})
        client.force_login(scene.users[role])
        if client.get(path).status_code != 200:
            continue
        times = []
        for _ in range(REPEATS):
            with CaptureQueriesContext(connection) as queries:
                start = time.perf_counter()
                client.get(path)
                times.append(time.perf_counter() - start)
        figures[route.pattern] = len(queries), min(times)
    return figures


def main():
    with scratch_club(postgresql=wants_postgresql()):
        from tests.support.scene import set_scene
        from tests.support.tournaments import new_players

        scene, members = set_scene(), new_players(MEMBERS)
        add_history(scene.users["player"].player, members)
        before = measure(scene)
        for _ in range(9):
            add_history(scene.users["player"].player, members)
        after = measure(scene)
    ratios = {route: after[route][1] / before[route][1] for route in before}
    slowest = sorted(ratios, key=ratios.get, reverse=True)
    print(f"{len(ratios)} routes. The median takes {ratios[slowest[len(slowest) // 2]]:.2f}× its time.")
    for route in slowest[:8]:
        print(
            f"  {ratios[route]:.1f}×  {before[route][1] * 1e3:.0f} to {after[route][1] * 1e3:.0f} ms  {route}"
        )
    more = [route for route in before if after[route][0] > before[route][0]]
    worst = ratios[slowest[0]]
    return all(
        [
            report("Routes with more queries", more or "none", met=not more, target="none"),
            report("The worst route's time", f"{worst:.1f}×", met=worst <= 2, target="at most 2×"),
        ]
    )


if __name__ == "__main__":
    sys.exit(not main())
