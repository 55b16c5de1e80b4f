"""Time the ratings of a long history, in a database of its own.

    python -m tests.benchmarks.bench_ratings [--results 100000]

Exits with status 1 unless ten times the results rebuild in under twenty times as long, and adding one result
takes under a fiftieth of a rebuild.
"""

import argparse
import os
import random
import sys
import time
from datetime import timedelta

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.db import connection  # noqa: E402
from django.utils import timezone  # noqa: E402

from accounts.models import Player, Rating, RatingChange  # noqa: E402
from accounts.ratings.services import rebuild_ratings, update_ratings  # noqa: E402
from games.domain.terms import Terms  # noqa: E402
from games.models import Game, Tally  # noqa: E402
from games.services.creation import NewGame, create_games  # noqa: E402
from games.services.play import enter_result  # noqa: E402


def play(players, **options):
    game = NewGame(tuple(players[:2]), Terms(), "casual", rated=True, paper=True, totals=(100, 40), **options)
    create_games([game])
    return game.id


def add_history(players, numbers):
    """Copies of one real game's projected rows, which are all that ratings read of an uncorrected game."""
    rng, now = random.Random(numbers.start), timezone.now()
    game, tally = Game.objects.values()[0], Tally.objects.values()[0]

    def copy(number):
        first, second = rng.sample(players, 2)
        varied = {"first_id": first.id, "second_id": second.id, "second_total": rng.randrange(100)}
        return Game(**game | varied | {"id": str(number), "played_at": now - timedelta(hours=number + 1)})

    Game.objects.bulk_create(map(copy, numbers))
    Tally.objects.bulk_create(Tally(**tally | {"game_id": str(number)}) for number in numbers)


def timed(label, work):
    """Processor time, so that other work on the machine does not count."""
    start = time.process_time()
    work()
    seconds = time.process_time() - start
    print(f"{label}: {seconds:.3f} s")
    return seconds


def time_rebuild():
    RatingChange.objects.all().delete()
    Rating.objects.all().delete()
    return timed(
        f"Rebuild {Game.objects.count():,} results from nothing", lambda: list(rebuild_ratings(False))
    )


def measure(results):
    players = Player.objects.bulk_create(Player(name=f"Player {number}") for number in range(500))
    oldest = play(players, played_at=timezone.now() - timedelta(hours=results + 1))
    add_history(players, range(1, results // 10))
    small = time_rebuild()
    add_history(players, range(results // 10, results))
    large = time_rebuild()
    play(players)
    one = timed("Add a result", update_ratings)
    enter_result(oldest, (40, 100), actor="", reason="Swapped.")
    timed("Correct the oldest", update_ratings)
    assert list(rebuild_ratings(True)) == []
    print(
        f"Ten times the results take {large / small:.1f} times as long; one more takes 1/{large / one:.0f}."
    )
    return large / small < 20 and one < large / 50


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--results", type=int, default=100_000)
    count, name = parser.parse_args().results, connection.settings_dict["NAME"]
    connection.creation.create_test_db(verbosity=0, autoclobber=True, serialize=False)
    try:
        return 0 if measure(count) else 1
    finally:
        connection.creation.destroy_test_db(name, verbosity=0)


if __name__ == "__main__":
    sys.exit(main())
