"""What holds in every game, tried on seeded random ones."""

import json
import random
from dataclasses import asdict

from games import engine as e
from tests.games.engine.tables import every_variant, fold, play_at_random

SEEDS = range(12)


@every_variant
def test_no_card_is_made_or_lost(rules):
    for seed in SEEDS[:4]:
        for state in play_at_random(rules, seed)[1]:
            if not state.deal:
                continue
            seen = e.referee_view(state)
            cards = [card for player in seen.players for card in player.hand + (player.discards or ())]
            cards += [place.card for place in seen.stock if place.drawn_by is None]
            cards += [card for trick in seen.deal.tricks for card in (trick.lead, trick.reply)]
            assert sorted(cards + [seen.lead] * bool(seen.lead)) == sorted(rules.pack)


@every_variant
def test_every_game_ends_and_every_point_has_a_reason(rules):
    for seed in SEEDS:
        _, states = play_at_random(rules, seed, rulings=0.01 * (seed % 2))
        for state in states:
            assert [bool(state.result), bool(e.needs(state)), e.turn(state) is not None].count(True) == 1
        seen = e.view(states[-1], None)
        scores = [score for deal in seen.deals for score in deal.scores] + list(seen.adjustments)
        totals = tuple(sum(score.points for score in scores if score.seat == seat) for seat in e.SEATS)
        assert totals == seen.totals == seen.result.totals


@every_variant
def test_actions_stored_as_json_replay_to_the_same_state(rules):
    for seed in SEEDS:
        actions, states = play_at_random(rules, seed, rulings=0.005)
        loaded = [type(action)(**json.loads(json.dumps(asdict(action)))) for action in actions]
        assert fold(e.new_game(rules), *loaded) == states[-1]


def is_accepted(state, move):
    try:
        e.apply(state, move)
    except e.IllegalMove:
        return False
    return True


@every_variant
def test_a_move_is_accepted_exactly_when_it_is_listed_as_legal(rules):
    for seed in SEEDS[:6]:
        states = [state for state in play_at_random(rules, seed)[1] if state.deal]
        early = [state for state in states if not state.deal.tricks]
        for state in early[:12] + random.Random(seed).sample(states, min(5, len(states))):
            for seat in e.SEATS:
                legal, hand = e.legal(state, seat), state.deal.hands[seat]
                counts = range(legal.exchange.least, legal.exchange.most + 1) if legal.exchange else ()
                expected = {
                    e.Call(seat, ()): bool(legal.call),
                    e.DeclareBlank(seat): legal.blank and not legal.blank_counts,
                    e.DeclarePique(seat): legal.pique,
                    e.PassPique(seat): legal.pique,
                    e.TurnUpStock(seat): legal.turn_up_stock,
                    **{e.DeclareBlank(seat, n): n in legal.blank_counts for n in range(10)},
                    **{e.Exchange(seat, hand[:n]): n in counts for n in range(len(hand) + 1)},
                    **{e.Play(seat, card): card in legal.play for card in rules.pack},
                    **{e.AskProof(seat, part): part in legal.proofs for part in e.PARTS},
                }
                assert {move: is_accepted(state, move) for move in expected} == expected
