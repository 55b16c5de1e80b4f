"""Who gets the bye of a Swiss, checked against a search of every possible pairing."""

import random
from collections import Counter

import pytest

from tournaments.pairing import Pairing, pair_swiss

BYE = "bye"


def list_rounds(players, met):
    """Every way to pair them all with no rematch."""
    if not players:
        yield frozenset()
        return
    first, *others = players
    for other in others:
        if (pair := frozenset((first, other))) not in met:
            for rest in list_rounds([each for each in others if each != other], met):
                yield rest | {pair}


def can_finish(players, met, rounds):
    return not rounds or any(
        can_finish(players, met | each, rounds - 1) for each in list_rounds([*players, BYE], met)
    )


def find_bye(order, unplayed, met, later):
    """The rule as the manual words it. Having had the bye counts as having met it."""
    for player in sorted(order, key=lambda each: (unplayed[each], -order.index(each))):
        if (bye := frozenset((player, BYE))) not in met:
            rounds = list_rounds([each for each in order if each != player], met)
            if any(can_finish(order, met | each | {bye}, later) for each in rounds):
                return player
    raise AssertionError("An earlier round left no way to finish.")


@pytest.mark.parametrize("forfeits", [0, 0.2])
@pytest.mark.parametrize(
    ("count", "rounds", "events"),
    [(3, 3, 5), (5, 3, 40), (5, 4, 40), (5, 5, 20), (7, 4, 20), (7, 6, 20), (7, 7, 5), (9, 6, 4)],
)
def test_the_bye_goes_to_the_lowest_player_who_can_have_it(count, rounds, events, forfeits):
    for seed in range(events):
        rng, points = random.Random(seed), {f"p{number}": 0 for number in range(count)}
        history, met, unplayed = [], frozenset(), Counter()
        for later in reversed(range(rounds)):
            standing = sorted(points.items(), key=lambda item: -item[1])
            pairing = pair_swiss(standing, history, rounds_after=later, unplayed=unplayed)
            bye = find_bye([player for player, _ in standing], unplayed, met, later)
            assert (pairing.byes, pairing.faults) == ((bye,), ()), seed
            history.append(pairing)
            met |= {frozenset(pair) for pair in (*pairing.pairs, (bye, BYE))}
            for winner in [bye, *map(rng.choice, pairing.pairs)]:
                points[winner] += 100
                unplayed[winner] += 100 * (winner == bye or rng.random() < forfeits)


def test_the_sole_leader_plays_although_her_bye_would_make_every_pair_level():
    history = [Pairing((("a", "c"), ("d", "b")), ("e",)), Pairing((("a", "d"), ("b", "e")), ("c",))]
    standing = [("a", 200), *((player, 100) for player in "bcde")]
    assert pair_swiss(standing, history).byes == ("d",)


def test_a_large_field_passes_over_a_forfeit_winner_and_a_player_whose_absence_forces_a_fault():
    players = [str(number) for number in range(41)]
    standing = [(player, 0) for player in players]
    assert pair_swiss(standing, [Pairing(())], unplayed={"40": 100}).byes == ("39",)
    only_partner = [("0", other) for other in players[1:40]]
    pairing = pair_swiss(standing, [Pairing(())], apart=only_partner, unplayed={"0": 100})
    assert (pairing.byes, pairing.faults) == (("39",), ())
