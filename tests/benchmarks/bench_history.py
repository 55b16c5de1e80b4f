"""Whether a tournament's costs grow with its history. Each figure is a ratio of processor times in one run.

python -m tests.benchmarks.bench_history [--players 200] [result] [fold] [history] [desk]
"""

import argparse
import gc
import random
import statistics
import sys
import time
from functools import cache

from msgspec.structs import replace

from .harness import report, scratch_club


def time_of(work, *args):
    started = time.process_time()
    work(*args)
    return time.process_time() - started


def compare(what, small, large, limit):
    figure = f"{small * 1e3:.0f} and {large * 1e3:.0f} ms, {large / small:.2f}×"
    return report(what, figure, met=large / small <= limit, target=f"at most {limit}×")


@cache
def make_past(players, rounds):
    """A Swiss with so many rounds of results, written straight to its log, and one more round in play."""
    from accounts.models import Player
    from games.domain.outcome import Outcome
    from games.eventlog import store
    from piquet_site.core import ids
    from tests.support.tournaments import new_tournament, tournament_of
    from tournaments.domain import events as e
    from tournaments.domain.evolve import TOURNAMENT
    from tournaments.services.advance import advance

    entrants = Player.objects.bulk_create(Player(name=f"P{number}") for number in range(players))
    key = new_tournament(entrants, f"{players} by {rounds}")
    chance, field = random.Random(1), list(tournament_of(key).entries)
    with store.write(TOURNAMENT, key) as writer:
        writer.append(e.PlanChanged(replace(writer.state.plan, rounds=rounds + 1)))
        for number in range(1, rounds + 2):
            chance.shuffle(field)
            pairs = enumerate(zip(field[::2], field[1::2], strict=True), 1)
            tables = tuple(e.Table(table, pair, True) for table, pair in pairs)
            writer.append(e.RoundPublished(e.Sheet(number, tables)))
            games = {ids.new_id(): table.number for table in tables if number <= rounds}
            writer.append(*(e.GameMade(number, table, game) for game, table in games.items()))
            for game in games:
                outcome = Outcome("entered", 0, (105, chance.randrange(100)), 1)
                writer.append(e.ResultTakenIn(game, outcome, 3, "0" * 64))
    advance(key)
    return key


@cache
def sign_in():
    from django.test import Client

    from accounts.models import Player, User

    client = Client(headers={"Host": "localhost"})
    owner = User.objects.create(username="olga", role="owner", player=Player.objects.create(name="Olga"))
    client.force_login(owner)
    return client


def view(page, key, query="", **headers):
    from django.urls import reverse

    from tests.support.tournaments import tournament_of

    response = sign_in().get(f"{reverse(page, args=[tournament_of(key).slug])}?{query}", headers=headers)
    assert response.status_code == 200
    return response


def enter_result(key):
    """At the desk, with the step that the worker takes after it."""
    from tests.support.tournaments import tournament_of
    from tournaments.services import results
    from tournaments.services.advance import advance

    match = next(each for each in tournament_of(key).rounds[-1].matches.values() if each.open_game)
    results.enter_result(key, *match.key, (105, 60), by=None)
    advance(key)


def time_in_turns(work, keys, repeats, *, after_result=False):
    """The median for each tournament. Taking turns spreads the machine's noise over both."""
    times = {key: [] for key in keys}
    for _ in range(repeats):
        for key in keys:
            if after_result:
                enter_result(key)
            times[key].append(time_of(work, key))
    return [statistics.median(times[key]) for key in keys]


def measure_result(players):
    from games.services import play
    from piquet_site.core.transactions import writing
    from tests.support.tournaments import new_tournament, start_next
    from tournaments.services.advance import advance

    early, late = (new_tournament(players, title, rounds=9) for title in ("Early", "Late"))
    chance = random.Random(1)
    for _ in range(8):
        matches = start_next(late).matches.values()
        with writing():
            for match in matches:
                totals = chance.choice([(105, 60), (60, 105)])
                play.enter_result(match.open_game.id, totals, actor="", reason="")
        advance(late)
    for key in (early, late):
        start_next(key)
    yield compare("A result in rounds 1 and 9", *time_in_turns(enter_result, [early, late], 15), 1.5)


def measure_fold(players):
    from games.eventlog import store
    from tournaments.domain.evolve import TOURNAMENT

    def fold(key):
        store._folds.clear()
        gc.collect()
        return time_of(store.load, TOURNAMENT, key)

    small = make_past(players, 10)
    for what, large in [("rounds", make_past(players, 100)), ("players", make_past(players * 10, 10))]:
        times = map(min, zip(*((fold(small), fold(large)) for _ in range(2)), strict=True))
        yield compare(f"A cold fold of {players * 5:,} results, and with ten times the {what}", *times, 12)


def measure_history(players):
    from tests.support.tournaments import tournament_of

    keys = [make_past(players, 10), make_past(players, 100)]
    first = [time_of(view, "tournament-history", key) for key in keys]
    print(f"History's first view in a process, which reads the log: {first[0]:.2f} and {first[1]:.2f} s")
    queries = {
        "its first page": lambda key: "",
        "its last page": lambda key: "page=99999",
        "one round": lambda key: "round=5",
        "one player": lambda key: f"player={next(iter(tournament_of(key).entries))}",
        "the standings in round 3": lambda key: f"at={players * 4}",
    }
    for what, query in queries.items():
        times = time_in_turns(
            lambda key, query=query: view("tournament-history", key, query(key)), keys, 3, after_result=True
        )
        yield compare(f"History, {what}, with 10 and 100 rounds", *times, 2)


def measure_desk(players):
    def redraw(key):
        return view("desk", key, **{"HX-Request": "true"})

    usual = make_past(players, 10)
    for what, keys in [
        ("a tenth of the rounds", [make_past(players, 1), usual]),
        ("a tenth of the players", [make_past(players // 10, 10), usual]),
    ]:
        sizes = " and ".join(f"{len(redraw(key).content) // 1000} KB" for key in keys)
        times = time_in_turns(redraw, keys, 3, after_result=True)
        yield compare(f"The desk's redraw after a result, with {what} and with all ({sizes})", *times, 2)


MEASURES = {"result": measure_result, "fold": measure_fold, "history": measure_history, "desk": measure_desk}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"Any of {', '.join(MEASURES)}. By default, all.")
    parser.add_argument("--players", type=int, default=1000, help="A multiple of 20, from 100.")
    options = parser.parse_args()
    with scratch_club():
        met = [each for name in options.names or MEASURES for each in MEASURES[name](options.players)]
    sys.exit(not all(met))
