import random

import pytest

from games import engine as e
from games.engine.game import start_at_ruffs
from games.solver import Solver, position_of
from games.solver.bits import to_bits
from tests.games.engine.tables import at_ruffs, play, start

VARIANTS = {
    "classic": ("classic", {}),
    "house": ("classic", {"pique": "tricks", "capet": 40, "set_of_three": 3}),
    "rubicon": ("rubicon", {}),
    "au-cent": ("au-cent", {}),
}


def margin(state, seat):
    return state.deal.points[seat] - state.deal.points[1 - seat]


def brute_force(state, seat, reasons, known):
    """The seat's margin at the end of the deal, from every line that the engine allows."""
    deal = state.deal
    if state.result:
        reasons.update(score.reason for score in deal.scores)
        return margin(state, seat)
    key = deal.hands, deal.lead, deal.turn, deal.phase, deal.points, sum(each.winner for each in deal.tricks)
    if key not in known:
        moves = [e.Play(deal.turn, card) for card in e.legal(state, deal.turn).play]
        moves = moves or [e.DeclarePique(deal.turn), e.PassPique(deal.turn)]
        values = [brute_force(e.apply(state, move), seat, reasons, known) for move in moves]
        known[key] = max(values) if deal.turn == seat else min(values)
    return known[key]


def reach_ending(rules, rng, cards_left):
    """Half the deals are lopsided and played to win, so that piques and capets are at stake."""
    lopsided = rng.random() < 0.5
    pack = sorted(rules.pack, key=lambda card: rng.gauss(e.RANKS.index(card[0]) * lopsided, 1.5))
    hands = rng.sample([pack[:12], pack[-12:]], 2)
    state = start_at_ruffs(e.new_game(rules, 1), *hands)
    while state.deal.phase != "tricks" or sum(map(len, state.deal.hands)) > cards_left:
        seat = state.deal.turn
        legal = e.legal(state, seat)
        if legal.call:
            move = e.Call(seat, legal.full_call if rng.random() < 0.7 else ())
        elif legal.pique:
            move = e.DeclarePique(seat)
        elif lopsided and not state.deal.lead:
            move = e.Play(seat, max(legal.play, key=lambda card: e.RANKS.index(card[0])))
        else:
            move = e.Play(seat, rng.choice(legal.play))
        state = e.apply(state, move)
    return state


def check_endings(variant, count, sizes):
    name, house = VARIANTS[variant]
    rules, rng = e.make_rules(name, {**house, "deals": 1}), random.Random(variant)
    solver, still_to_come = Solver(rules), set()
    for number in range(count):
        state = reach_ending(rules, rng, rng.choice(sizes))
        while number % 45 == 0 and not (min(state.deal.points) == 0 and 25 < max(state.deal.points) < 30):
            state = reach_ending(rules, rng, max(sizes))
        seat, reasons, known = state.deal.turn, set(), {}
        expected = {
            card: brute_force(e.apply(state, e.Play(seat, card)), seat, reasons, known) - margin(state, seat)
            for card in e.legal(state, seat).play
        }
        assert solver.weigh(position_of(state)) == expected
        assert Solver(rules).solve(position_of(state)) == max(expected.values())
        still_to_come |= reasons - {score.reason for score in state.deal.scores}
    return still_to_come


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_card_of_a_short_ending_is_worth_what_brute_force_finds(variant):
    assert check_endings(variant, 90, range(1, 10)) >= {"cards", "capet", "pique"}


@pytest.mark.parametrize("variant", VARIANTS)
def test_playing_twelve_tricks_as_the_solver_says_scores_what_it_foretold(variant):
    name, house = VARIANTS[variant]
    rules, rng = e.make_rules(name, {**house, "deals": 1}), random.Random(1)
    for _ in range(3):
        state, solver = reach_ending(rules, rng, 24), Solver(rules)
        foretold = margin(state, 0) + solver.solve(position_of(state))
        while (seat := e.turn(state)) is not None:
            if state.deal.phase == "pique":
                state = e.apply(state, e.DeclarePique(seat))
            else:
                values = solver.weigh(position_of(state))
                state = e.apply(state, e.Play(seat, max(values, key=values.get)))
        assert margin(state, 0) == foretold


def test_one_wrong_discard_gives_away_the_capet():
    elder, younger = "AS KS QS JS TS 9S 8S AH KH QH AD 7C", "7S JH TH 9H KD QD JD 9D 8D KC 9C 8C"
    state = at_ruffs(start(deals=1), elder, younger)
    state = play(state, "AS 7S KS 8C QS 9C JS 8D TS 9D 9S JD AH 9H KH TH QH JH AD QD 8S")
    position = position_of(state)
    assert position.hand == to_bits(["KD", "KC"])
    values = Solver(state.rules).weigh(position)
    # Sixty in place of ten, and the last trick won with a seven instead of lost to a king.
    assert values["KD"] - values["KC"] == 50 + 1 + 2


def test_there_is_no_position_before_the_tricks():
    with pytest.raises(ValueError, match="not waiting for a card"):
        position_of(start())
