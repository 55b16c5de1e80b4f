import json
import random
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games import engine as e
from games.bots import BOTS, expert
from games.bots.arena import Pack, judge
from games.bots.expert.calls import find_caller
from games.bots.expert.hidden import Evidence, sample_hands
from games.bots.selfplay import play_deal
from games.engine.game import start_at_ruffs
from games.solver.bits import to_bits, to_cards
from tests.games.engine.tables import (
    ELDER,
    YOUNGER,
    at_ruffs,
    cards,
    deal,
    every_variant,
    fold,
    play,
    play_at_random,
    start,
)

CLUB = BOTS["club"]
STRONG = "AS KS QS JS TS 8S AH 9H QD 8D KC 7C"


def choose(state, seed=0):
    return expert.choose_move(e.view(state, e.turn(state)), random.Random(seed))


def asks_for_proof(view, rng):
    return e.AskProof(view.seat, view.legal.proofs[0]) if view.legal.proofs else CLUB(view, rng)


def turns_in_the_tricks(rules, seed):
    played = play_deal(rules, (asks_for_proof, CLUB), seed)
    state = e.new_game(played.state.rules, 1)
    for action in played.actions:
        if isinstance(action, e.Play):
            yield state
        state = e.apply(state, action)


@pytest.mark.parametrize("name", ["classic", "rubicon"])
def test_it_discards_the_same_whatever_the_cards_that_it_cannot_see(name):
    others = "9S 7S KH QH 8H 7H KD JD 9D AC QC 9C", "JH TH 8H 7H AD TD 9D 7D JC TC 9C 8C"
    first, second = (choose(deal(start(name), STRONG, other)) for other in others)
    assert first == second
    assert set(first.cards).isdisjoint(cards("AS KS QS JS TS"))


@pytest.mark.parametrize("name", ["classic", "rubicon"])
def test_it_plays_the_same_whatever_the_cards_that_it_cannot_see(name):
    compared = 0
    for state in list(turns_in_the_tricks(e.make_rules(name), 4))[8:]:
        seat, table = state.deal.turn, state.deal
        # The opponent's hand changes places with his discards, as far as they go.
        held, draw = table.hands[1 - seat], table.draws[1 - seat]
        size = min(len(held), len(draw.discards))
        hands, draws = list(table.hands), list(table.draws)
        hands[1 - seat] = e.sort_cards(draw.discards[:size] + held[size:])
        draws[1 - seat] = draw._replace(discards=e.sort_cards(held[:size] + draw.discards[size:]))
        other = state._replace(deal=table._replace(hands=tuple(hands), draws=tuple(draws)))
        assert choose(other) == choose(state)
        compared += size > 0 and len(e.legal(state, seat).play) > 1
    assert compared >= 5


@every_variant
def test_the_true_hand_fits_the_evidence_and_so_does_every_sample(rules):
    rng = random.Random(0)
    for seed in range(3):
        for state in list(turns_in_the_tricks(rules, seed))[::5]:
            view = e.view(state, state.deal.turn)
            evidence, held = Evidence(view), to_bits(state.deal.hands[1 - view.seat])
            assert evidence.count_misfits(held | evidence.played) == 0
            assert held & ~evidence.sure & ~to_bits(evidence.possible) == 0
            for hand in sample_hands(view, rng, 8):
                assert hand.bit_count() == held.bit_count()
                assert evidence.count_misfits(hand | evidence.played) == 0


def test_a_sample_in_the_real_hands_place_would_have_been_heard_the_same():
    for seed in range(10):
        state = next(turns_in_the_tricks(e.make_rules("classic"), seed))
        view = e.view(state, ELDER)
        for hand in sample_hands(view, random.Random(seed), 6):
            table = start_at_ruffs(start(deals=1), view.hand, to_cards(hand))
            imagined = e.view(fold(table, *(e.AskProof(ELDER, part) for _, part in state.deal.proofs)), ELDER)
            assert (imagined.deal.calls, imagined.deal.points) == (view.deal.calls, view.deal.points)


def test_samples_hold_what_was_proved_and_nothing_of_a_suit_not_followed():
    state = at_ruffs(
        start(deals=1), "AS 9S 8S 7S 6S AH 7H 6H AD 6D 7C 6C", "KH QH JH TH 9H KD QD 8D 7D AC KC 9C"
    )
    state = play(fold(state, e.AskProof(ELDER, "sequences")), "AS 7D")
    for hand in map(to_cards, sample_hands(e.view(state, ELDER), random.Random(0), 20)):
        assert set(hand) >= set(cards("KH QH JH TH 9H"))
        assert not any(card[1] == "S" for card in hand)


def test_it_finds_hands_for_an_opponent_who_sinks_his_calls():
    sunk = 0
    for seed in range(4):
        for state in play_at_random(e.make_rules("rubicon", {"deals": 1}), seed)[1][::3]:
            if (seat := e.turn(state)) is not None and e.legal(state, seat).play:
                view, held = e.view(state, seat), state.deal.hands[1 - seat]
                evidence = Evidence(view)
                sunk += evidence.count_misfits(to_bits(held) | evidence.played) > 0
                assert {hand.bit_count() for hand in sample_hands(view, random.Random(0), 4)} == {len(held)}
    assert sunk


def test_the_quick_calls_are_the_engines():
    rng = random.Random(0)
    for house in ({}, {"ruff": "suit", "set_of_three": 3}):
        for _ in range(100):
            state = start(deals=1, **house)
            pack = rng.sample(state.rules.pack, 24)
            hands = pack[:12], pack[12:]
            calls = zip(*(find_caller(state.rules).call(to_bits(hand)) for hand in hands), strict=True)
            expected = [(int(b > a), max(a, b).points) for a, b in calls if a.measure != b.measure]
            scores = start_at_ruffs(state, *hands).deal.scores
            assert [(score.seat, score.points) for score in scores if score.column != "repique"] == expected


def test_it_declares_a_blank_and_asks_for_proof():
    blank = deal(start(), "AS TS 9S 8S 7S AH TH 9H 8H 7H AD TD", "KS QS JS KH QH JH KD QD JD KC QC JC")
    declared = e.apply(blank, choose(blank))
    assert declared.deal.blanks[ELDER]
    assert e.apply(declared, choose(declared)).deal.draws[YOUNGER]
    state = play(at_ruffs(start(), STRONG, "9S 7S KH QH 8H 7H KD JD 9D AC QC 9C"), "AH")
    assert choose(state) == e.AskProof(YOUNGER, "ruff")


def test_a_lead_is_the_mean_of_both_seats_with_its_interval():
    verdict = judge([Pack((30, 10), (20, 12)), Pack((10, 10), (14, 10))])
    assert verdict.points_per_deal == 2
    assert verdict.ci95 == pytest.approx((2 - 1.96 * 4, 2 + 1.96 * 4), abs=0.01)
    assert (verdict.median_elder, verdict.median_younger) == (17, 10)


def test_arena_needs_no_database_and_repeats_from_its_seed():
    def arena(*arguments):
        call_command("arena", *arguments, "--json", stdout=(out := StringIO()))
        return json.loads(out.getvalue())

    result = arena("club", "random", "--deals", "20", "--rules", "rubicon")
    assert 0 < result["ci95"][0] < result["points_per_deal"] < result["ci95"][1]
    assert result == arena("club", "random", "--deals", "20", "--rules", "rubicon")
    assert result != arena("club", "random", "--deals", "20", "--rules", "rubicon", "--seed", "2")
    with pytest.raises(CommandError, match="invalid choice"):
        arena("club", "wizard", "--deals", "20")
