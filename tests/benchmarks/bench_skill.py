"""How many deals the review needs to rank the players of `bench_duplicate`, by the same criterion.

Each deal is judged once, by the review's own function, and rounds are then drawn from those played. Whatever luck
is in so few rounds stays in every draw, which on average overstates the deals needed. The players err at random,
unlike people, and the judge is the expert, not the truth.
"""

import argparse
import random
from statistics import correlation

from games import engine
from games.bots.selfplay import play_deal
from games.domain.review.findings import Turn, judge_as_known

from .bench_duplicate import SLIPS, deals_needed, player, with_own_chance

AIM, REDRAWS, MOST_ROUNDS = 35, 100, 72
#: The aim, and what duplicate and ordinary scoring need in `classic`.
MARKS = (AIM, 64, 142)
#: What a deal is worth to a player, from what each side's discard and cards cost.
MEASURES = {
    "own cost": lambda own, other: -sum(own),
    "play (the opponent's cost less one's own)": lambda own, other: sum(other) - sum(own),
}


def review_round(rules, number):
    """Play a round of two deals a match. Give each deal's pair, margin and costs."""
    order = random.Random(number).sample(range(len(SLIPS)), len(SLIPS))
    deals = []
    for pair in zip(order[::2], order[1::2], strict=True):
        bots = tuple(with_own_chance(player(SLIPS[each]), f"{number} {each}") for each in pair)
        for dealer in engine.SEATS:
            played = play_deal(rules, bots, f"{number} {dealer} {pair}", dealer)
            totals = played.state.totals
            deals.append((pair, totals[0] - totals[1], find_costs(played, dealer)))
    return deals


def find_costs(played, dealer):
    """What each seat's discard and cards cost. The review's hindsight judges nobody, so it is left out."""
    state, costs = engine.new_game(played.state.rules, dealer), [[0.0, 0.0], [0.0, 0.0]]
    for sequence, action in enumerate(played.actions):
        if engine.turn(state) is not None and (judged := judge_as_known(Turn(sequence, state, action))):
            costs[action.seat][isinstance(action, engine.Play)] += judged.cost
        state = engine.apply(state, action)
    return costs


def score(deals, measure):
    scores = [0.0] * len(SLIPS)
    for (first, second), _margin, (one, other) in deals:
        scores[first] += measure(one, other)
        scores[second] += measure(other, one)
    return scores


def count_deals(rounds):
    """The deals needed, or infinity if these rounds do not rank the players however often they are drawn."""
    try:
        return deals_needed(rounds * (MOST_ROUNDS // len(rounds) + 1))
    except SystemExit:
        return float("inf")


def report(played):
    print(f"{sum(map(len, played))} deals were reviewed, {2 * len(played)} for each player.")
    needed, chance, truth = {}, random.Random(0), list(range(len(SLIPS)))
    for name, measure in MEASURES.items():
        rounds = [score(deals, measure) for deals in played]
        needed[name] = count_deals(rounds)
        print(f"  {name}: {needed[name]} deals a player")
        order = sorted(truth, key=lambda each: -sum(scores[each] for scores in rounds))
        print(
            f"    all the deals, each taken once, agree with the true order to {correlation(order, truth):.2f}"
        )
        # A bootstrap adds the sample's luck a second time, so it errs on the high side.
        redrawn = [count_deals(chance.choices(rounds, k=len(rounds))) for _ in range(REDRAWS)]
        within = ", ".join(f"{most}: {sum(each <= most for each in redrawn)}" for most in MARKS)
        print(f"    of {REDRAWS} bootstrap samples, those that needed at most {within}", flush=True)
    return needed["own cost"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=23)
    parser.add_argument("--rules", choices=engine.RULE_SETS, default="classic")
    options = parser.parse_args()
    if report([review_round(engine.RULE_SETS[options.rules], n) for n in range(options.rounds)]) > AIM:
        raise SystemExit(f"The aim is {AIM} deals.")


if __name__ == "__main__":
    main()
