from collections import Counter
from itertools import pairwise

from games import engine
from games.domain.shuffle import shuffled

PACK = engine.make_rules("classic", {}).pack


def deviations(counts, cells, freedom):
    """Pearson's chi-squared, in standard deviations from what a fair shuffle gives."""
    expected = counts.total() / cells
    unseen = (cells - len(counts)) * expected
    chi_squared = unseen + sum((count - expected) ** 2 / expected for count in counts.values())
    return abs(chi_squared - freedom) / (2 * freedom) ** 0.5


def test_every_card_is_as_likely_in_every_place_and_beside_every_other():
    packs, size = [shuffled(PACK, "seed", ("a", "b"), draw) for draw in range(6000)], len(PACK)

    assert all(sorted(pack) == sorted(PACK) for pack in packs[:100])
    places = Counter(item for pack in packs for item in enumerate(pack))
    assert deviations(places, size * size, size * (size - 1)) < 4
    neighbours = Counter(pair for pack in packs for pair in pairwise(pack))
    assert deviations(neighbours, size * (size - 1), (size - 1) ** 2) < 4


def test_every_order_of_a_small_pack_is_as_likely():
    orders = Counter(shuffled("abcd", f"seed {n}", ("a", "b"), 0) for n in range(12_000))
    assert deviations(orders, 24, 23) < 4


def test_the_seed_each_player_and_the_draw_all_change_the_pack():
    inputs = [("s", "ab", 0), ("t", "ab", 0), ("s", "cb", 0), ("s", "ac", 0), ("s", "ba", 0), ("s", "ab", 1)]
    assert len({shuffled(PACK, *each) for each in inputs}) == len(inputs)
