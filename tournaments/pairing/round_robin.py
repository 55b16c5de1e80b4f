"""All play all, by the Berger tables."""

from collections.abc import Sequence

from .rounds import Pairing


def count_all_play_all(players: int) -> int:
    """Count the rounds in which each meets each other once."""
    return max(players - 1 + players % 2, 1)


def schedule_round_robin(seeds: Sequence[str], *, double: bool = False) -> tuple[Pairing, ...]:
    """Pair every round, for players in seed order. In an odd field each rests once a cycle, under `byes`.

    The second cycle of a double round robin repeats the first with the other player dealing first.
    """
    if len(seeds) < 2:
        raise ValueError("A round robin needs at least two players.")
    circle = count_all_play_all(len(seeds))  # all but the highest number, which stays put
    tables = (circle + 1) // 2
    rounds = []
    for index in range(circle):
        pivot = index * tables % circle
        pairs = [
            (seeds[(pivot + step) % circle], seeds[(pivot - step) % circle]) for step in range(1, tables)
        ]
        if len(seeds) % 2:
            rounds.append(Pairing(tuple(pairs), (seeds[pivot],)))
        else:
            top = (seeds[-1], seeds[pivot]) if index % 2 else (seeds[pivot], seeds[-1])
            rounds.append(Pairing((top, *pairs)))
    if double:
        rounds += [Pairing(tuple((b, a) for a, b in each.pairs), each.byes) for each in rounds]
    return tuple(rounds)
