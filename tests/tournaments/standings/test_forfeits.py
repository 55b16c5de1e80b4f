"""No forfeit or withdrawal places a player above where losing would."""

import random
from dataclasses import replace

import pytest

from tests.support.gacrux import DOUBLE_ROUND_ROBIN, ROUND_ROBIN, SWISS
from tournaments.pairing import (
    schedule_round_robin,
)
from tournaments.standings import (
    Forfeit,
    Played,
    Scheme,
    SitOut,
    TieBreak,
    Unpaired,
    list_tie_breaks,
    rank_players,
)

DEFAULT = (TieBreak.SONNEBORN_BERGER, TieBreak.MARGIN)
RING = [Played(1, "a", "b", "a", (100, 70), (1, 0)), Played(2, "b", "c", "b", (100, 70), (1, 0))]


def rank(players, results, tie_breaks, **options):
    rows = rank_players(players, results, tie_breaks, **{"heavy_defeat": 100} | options)
    return {row.player: row for row in rows}


def play(rng, number, first, second):
    if rng.random() < 0.15:
        return Forfeit(number, first, second, rng.choice([first, second, first, second, None]))
    if rng.random() < 0.1:
        return Played(number, first, second, None, (90, 90))
    # Few scores, so that ties go deep; one is a win on time from behind.
    scores = rng.choice([(100, 70), (100, 70), (101, 99), (130, 0), (420, -10), (5, 40)])
    return Played(number, first, second, first, scores, (rng.choice([1, 2, 300]), 0))


def make_event(rng, cycles):
    players = list("abcdef"[: rng.randint(3, 6)])
    if cycles != SWISS:
        rounds = schedule_round_robin(players, double=cycles == DOUBLE_ROUND_ROBIN)
        pairs = [(number, pair) for number, each in enumerate(rounds, 1) for pair in each.pairs]
        return players, [play(rng, number, *rng.sample(pair, 2)) for number, pair in pairs]
    results = []
    for number in range(1, rng.randint(2, 5) + 1):
        here = rng.sample(players, len(players))
        if rng.random() < 0.5:
            results.append(Unpaired(number, here.pop(), rng.choice([SitOut.ABSENT, SitOut.HALF_BYE])))
        if len(here) % 2:
            results.append(Unpaired(number, here.pop(), SitOut.BYE))
        results += [play(rng, number, *pair) for pair in zip(here[::2], here[1::2], strict=True)]
    return players, results


def choose_settings(rng, cycles, first):
    return {
        "tie_breaks": [first, *rng.sample(list_tie_breaks(cycles), rng.randint(0, 3))],
        "cycles": cycles,
        "margin_cap": rng.choice([None, None, 20, 150]),
        "scheme": rng.choice([Scheme(), Scheme(300, 100, 200, 0)]),
    }


@pytest.mark.parametrize(
    ("cycles", "first"),
    [(n, each) for n in range(3) for each in list_tie_breaks(n)],
)
def test_a_forfeit_never_ranks_above_the_defeat_that_it_replaces(cycles, first):
    for seed in range(60 if cycles == SWISS else 10):
        rng = random.Random(f"{cycles} {first} {seed}")
        players, results = make_event(rng, cycles)
        settings = choose_settings(rng, cycles, first) | {"withdrawn": rng.sample(players, rng.randint(0, 2))}
        losing = rank(players, results, **settings)
        for index, lost in enumerate(results):
            if isinstance(lost, Played) and lost.winner:
                forfeit = Forfeit(lost.round, lost.first, lost.second, lost.winner)
                found = rank(players, [*results[:index], forfeit, *results[index + 1 :]], **settings)
                if lost.second in found:  # Else she is struck out, and has no place at all.
                    assert found[lost.second].rank >= losing[lost.second].rank, (seed, lost)


@pytest.mark.parametrize(
    ("cycles", "first"),
    [(n, each) for n in range(3) for each in list_tie_breaks(n)],
)
def test_leaving_never_ranks_above_staying_to_lose(cycles, first):
    """In a Swiss, whoever would have beaten the leaver has a bye worth a win."""
    for seed in range(100 if cycles == SWISS else 20):
        rng = random.Random(f"{cycles} {first} {seed}")
        players, results = make_event(rng, cycles)
        settings = choose_settings(rng, cycles, first)
        settings["scheme"] = replace(settings["scheme"], bye=settings["scheme"].win)
        leaver, last_played = rng.choice(players), rng.randrange(results[-1].round)
        staying, leaving = [], []
        for each in results:
            who = {each.player} if isinstance(each, Unpaired) else {each.first, each.second}
            if each.round <= last_played or leaver not in who:
                staying.append(each)
                leaving.append(each)
            elif who != {leaver}:
                (other,) = who - {leaver}
                staying.append(Played(each.round, other, leaver, other, (rng.randint(100, 400), 0), (2, 0)))
                walkover = Forfeit(each.round, other, leaver, other)
                leaving.append(Unpaired(each.round, other, SitOut.BYE) if cycles == SWISS else walkover)
        if staying != leaving and leaver in (left := rank(players, leaving, **settings, withdrawn=[leaver])):
            assert left[leaver].rank >= rank(players, staying, **settings)[leaver].rank, seed


def test_the_last_of_a_ring_is_still_last_if_she_forfeits():
    lost, forfeited = Played(3, "c", "a", "c", (100, 60)), Forfeit(3, "c", "a", "c")
    for last in (lost, forfeited):
        assert rank("abc", [*RING, last], DEFAULT, cycles=ROUND_ROBIN)["a"].rank == 3
    stored = rank("abc", [*RING, forfeited], DEFAULT, cycles=ROUND_ROBIN, heavy_defeat=None)
    assert stored["a"].rank == 1


@pytest.mark.parametrize(
    ("widest", "cap", "margins"), [(70, None, (-100, 30)), (-30, None, (-130, 80)), (70, 20, (-20, 20))]
)
def test_a_forfeit_scores_as_the_worst_defeat_and_as_an_ordinary_win(widest, cap, margins):
    results = [RING[0], replace(RING[1], scores=(100, widest)), Forfeit(3, "c", "a", "c")]
    scores = [TieBreak.MARGIN, TieBreak.POINTS_SCORED, TieBreak.GAME_VALUES]
    rows = rank("abc", results, scores, cycles=ROUND_ROBIN, margin_cap=cap)
    terms = [tuple(rows[player].tie_breaks[key].terms[-1].value for player in "ac") for key in scores]
    assert terms == [margins, (0, 100), (0, 1)]


def test_a_forfeit_counts_head_to_head_in_a_swiss():
    rows = rank("abc", [Forfeit(1, "a", "b", "b"), Played(2, "a", "c", "a")], [TieBreak.HEAD_TO_HEAD])
    assert [(row.rank, player) for player, row in rows.items()] == [(1, "b"), (2, "a"), (3, "c")]


def test_a_row_is_marked_only_where_its_figure_does_not_explain_its_place():
    def held_back(scores):
        results = [replace(RING[0], scores=scores), RING[1], Forfeit(3, "c", "a", "c")]
        rows = rank("abc", results, DEFAULT, cycles=ROUND_ROBIN)
        return [player for player, row in rows.items() if row.held_back]

    assert (held_back((100, 70)), held_back((190, 0))) == ([], ["a"])


def test_half_of_a_round_robin_that_ended_early_is_half_of_what_was_played():
    results = [Played(1, "a", "b", "a"), Played(2, "a", "c", "c"), Forfeit(3, "a", "d", "d")]
    options = {"cycles": ROUND_ROBIN, "withdrawn": ["a"]}
    assert "a" not in rank("abcdef", results, DEFAULT, **options)
    assert "a" in rank("abcdef", results, DEFAULT, **options, ended_early=True)
