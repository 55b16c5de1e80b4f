"""Whether drills' answers hold on fresh seeds: `python -m tests.benchmarks.bench_drills [DEALS]`.

`club` plays itself. Each decision that a review calls costly is solved as a drill, then weighed again with a new seed.
A drill holds if the new best choice is one of its right answers, and the choice that was made is still wrong.
"""

import random
import sys
import time
from collections import Counter
from statistics import fmean

from games import engine
from games.bots import BOTS
from games.bots.selfplay import play_deal
from games.domain.review import puzzles
from games.domain.review.findings import Turn, examine

DEALS, LEAST_SHARE = 30, 0.95


def list_turns(rules, seed, bot="club"):
    played = play_deal(rules, (BOTS[bot], BOTS[bot]), seed)
    state, turns = engine.new_game(played.state.rules, 1), []
    for sequence, action in enumerate(played.actions):
        if state.deal:
            turns.append(Turn(sequence, state, action))
        state = engine.apply(state, action)
    return turns


def holds(turn, right):
    samples = puzzles.sample_choices(turn, random.Random(f"fresh {turn.sequence}"), right)
    means = {cards: fmean(values) for cards, values in samples.items()}
    best = max(means, key=means.get)
    return best in right and means[best] - means[puzzles.cards_of(turn.move)] > puzzles.NEAR


def main(deals=DEALS):
    count, seconds, rule_sets = Counter(), 0, list(engine.RULE_SETS.values())
    for number in range(deals):
        turns = {
            turn.sequence: turn for turn in list_turns(rule_sets[number % len(rule_sets)], f"drills {number}")
        }
        for choice in examine(list(turns.values())).choices:
            if choice.as_known and choice.as_known.cost >= puzzles.COSTLY:
                turn, began = turns[choice.sequence], time.process_time()
                solution = puzzles.solve(turn)
                seconds += time.process_time() - began
                group = ("used" if solution else "left out", "cards" if choice.trick else "discards")
                count[group] += 1
                count[group, "held"] += holds(turn, solution.right if solution else [choice.as_known.best])
    groups = sorted(group for group in count if group[1] != "held")
    for group in groups:
        print(f"{group[1]} {group[0]}: {count[group, 'held']} of {count[group]} hold")
    print(
        f"{deals} deals; {seconds / sum(count[group] for group in groups):.2f} s of CPU to solve a decision"
    )
    used = [group for group in groups if group[0] == "used"]
    return sum(count[group, "held"] for group in used) < LEAST_SHARE * sum(count[group] for group in used)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
