"""How many deals it takes to rank players of known strength, by duplicate and by ordinary scoring.

Each of 12 players is `club` with its own rate of random moves. They meet at random, two deals a match. Rounds
are then drawn from those played, to find the fewest deals whose order agrees with the true one to 0.8.
"""

import argparse
import random
from statistics import correlation, fmean

from games import engine
from games.bots import BOTS
from games.bots.selfplay import play_deal
from tournaments.domain.plan import Plan
from tournaments.standings.boards import compare_tables

SLIPS = [0.03 * number for number in range(12)]
AGREEMENT, TRIALS = 0.8, 400


def player(slips):
    return lambda view, chance: BOTS["random" if chance.random() < slips else "club"](view, chance)


def play_round(rules, number):
    """The pairs, and each one's margins with shared cards and with cards of its own."""
    order = random.Random(number).sample(range(len(SLIPS)), len(SLIPS))
    pairs = list(zip(order[::2], order[1::2], strict=True))

    def margins(pair, cards):
        bots = (player(SLIPS[pair[0]]), player(SLIPS[pair[1]]))
        # Players at different tables must not slip at the same moments.
        bots = tuple(with_own_chance(bot, f"{number} {seat}") for bot, seat in zip(bots, pair, strict=True))
        games = [
            play_deal(rules, bots, f"{number} {dealer} {cards}", dealer).state for dealer in engine.SEATS
        ]
        return [game.totals[0] - game.totals[1] for game in games]

    return pairs, [margins(pair, "shared") for pair in pairs], [margins(pair, pair) for pair in pairs]


def with_own_chance(bot, seed):
    chance = random.Random(seed)
    return lambda view, _shared: bot(view, chance)


def by_player(pairs, leads):
    scores = [0] * len(SLIPS)
    for (first, second), lead in zip(pairs, leads, strict=True):
        scores[first], scores[second] = lead, -lead
    return scores


def deals_needed(rounds):
    """By Spearman's correlation, averaged over many tournaments of each length."""
    chance, truth = random.Random(0), list(range(len(SLIPS)))
    totals = [[0] * len(SLIPS) for _ in range(TRIALS)]
    for count in range(1, len(rounds) + 1):
        totals = [[a + b for a, b in zip(sums, chance.choice(rounds), strict=True)] for sums in totals]
        orders = (sorted(truth, key=lambda each: (-sums[each], chance.random())) for sums in totals)
        if fmean(correlation(order, truth) for order in orders) >= AGREEMENT:
            return 2 * count
    raise SystemExit("Too few rounds were played to rank them. Raise --rounds.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=400)
    options = parser.parse_args()
    for name in ("classic", "rubicon"):
        played = [play_round(engine.RULE_SETS[name], number) for number in range(options.rounds)]
        ordinary = deals_needed([by_player(pairs, map(sum, own)) for pairs, _, own in played])
        print(f"{name}: ordinary scoring needs {ordinary} deals a player", flush=True)
        for cap in sorted({10, 20, 80, 1000, Plan().board_cap}):
            rounds = []
            for pairs, shared, _ in played:
                compared = compare_tables(dict(enumerate(shared)), cap).values()
                rounds.append(by_player(pairs, (sum(b.result for b in table.values()) for table in compared)))
            needed = deals_needed(rounds)
            print(
                f"  duplicate with a cap of {cap}: {needed}, or {needed / ordinary:.2f} as many", flush=True
            )


if __name__ == "__main__":
    main()
