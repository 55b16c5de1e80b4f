import random
from statistics import mean

import pytest

from games import engine as e
from games.bots import BOTS
from games.bots.selfplay import play_deal, play_game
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

CLUB, RANDOM = BOTS["club"], BOTS["random"]
STRONG = "AS KS QS JS TS 8S AH 9H QD 8D KC 7C"
WEAK = "9S 7S KH QH 8H 7H KD JD 9D AC QC 9C"


def choose(state):
    return CLUB(e.view(state, e.turn(state)), random.Random(0))


@every_variant
def test_every_bot_finds_a_legal_move_in_any_position(rules, monkeypatch):
    # The expert's effort changes only how well it plays.
    monkeypatch.setattr("games.bots.expert.discards.ROUNDS", ((1, 3),))
    monkeypatch.setattr("games.bots.expert.tricks.MOST_HANDS", 1)
    rng = random.Random(0)
    for seed in range(6):
        for state in play_at_random(rules, seed)[1][:40]:
            if (seat := e.turn(state)) is not None:
                for bot in BOTS.values() if seed < 2 else (CLUB, RANDOM):
                    assert e.apply(state, bot(e.view(state, seat), rng)) != state


@pytest.mark.parametrize("name", e.RULE_SETS)
def test_a_seed_reproduces_a_game(name):
    rules = e.make_rules(name)
    played = play_game(rules, (CLUB, RANDOM), 7)
    assert played.state.result
    assert played == play_game(rules, (CLUB, RANDOM), 7) != play_game(rules, (CLUB, RANDOM), 8)
    assert fold(e.new_game(rules), *played.actions) == played.state


def test_a_seed_gives_the_same_pack_from_either_seat():
    rules = e.make_rules("classic", {"target": 50})
    first, second = (play_deal(rules, (CLUB, RANDOM), 3, dealer).state.deal for dealer in e.SEATS)
    assert first.dealt == second.dealt[::-1]
    assert len(first.tricks) == 12


@pytest.mark.parametrize("name", ["classic", "rubicon"])
def test_club_beats_random_widely(name):
    rules = e.make_rules(name)
    totals = [
        play_deal(rules, (CLUB, RANDOM), seed, dealer).state.totals
        for seed in range(25)
        for dealer in e.SEATS
    ]
    assert mean(club - other for club, other in totals) > 25


def test_club_keeps_its_sequence_and_its_high_cards():
    assert choose(deal(start(), STRONG, WEAK)) == e.Exchange(ELDER, cards("8S 9H QD 8D 7C"))


def test_club_declares_blanks_and_piques():
    blank = deal(start(), "AS TS 9S 8S 7S AH TH 9H 8H 7H AD TD", "KS QS JS KH QH JH KD QD JD KC QC JC")
    assert isinstance(choose(blank), e.DeclareBlank)
    assert choose(play(at_ruffs(start(), STRONG, WEAK), "AS 7S KS 9S")) == e.DeclarePique(ELDER)


def test_club_runs_its_suit_and_wins_as_cheaply_as_it_can():
    state = at_ruffs(start(), STRONG, WEAK)
    assert choose(state) == e.Play(ELDER, "AS")
    assert choose(play(state, "9H")) == e.Play(YOUNGER, "QH")
    assert choose(play(state, "AH")) == e.Play(YOUNGER, "7H")


@pytest.mark.parametrize("bot", BOTS.values())
def test_a_bot_refuses_a_view_out_of_turn(bot):
    with pytest.raises(ValueError, match="whose turn"):
        bot(e.view(deal(start(), STRONG, WEAK), YOUNGER), random.Random(0))
