"""Rearrange the cards that a viewer cannot know, and all that he is given stays the same to the byte.

What he can know is worked out here from the rules, apart from the code that makes views.
"""

import json
import random
from dataclasses import asdict, replace

import pytest

from games import engine as e
from tests.games.engine.tables import fold, play_at_random


def find_deal(state):
    return state.deal or state.earlier[-1]


def list_known_cards(state, viewer):
    deal, rules = find_deal(state), state.rules
    known = {deal.lead, *(card for trick in deal.tricks for card in (trick.lead, trick.reply))}
    for seat in e.SEATS:
        unseen_yet = rules.sinking and seat == deal.elder and not deal.draws[deal.dealer] and not state.result
        if seat == viewer or (deal.blanks[seat] and not unseen_yet):
            known.update(deal.dealt[seat])
    if viewer is not None and deal.draws[viewer]:
        known.update(deal.hands[viewer])
        if rules.sinking and viewer == deal.elder:
            known.update(deal.stock[:5])
    if deal.stock_turned_up:
        known.update(deal.stock[sum(len(draw.discards) for draw in deal.draws) :])
    return known


def describe(holdings):
    best = holdings[0] if holdings else e.Holding(0)
    return best.size, best.pips or best.rank, best.cards


def list_heard(state, viewer):
    """All that is said or shown in the viewer's hearing."""
    deal, rules = find_deal(state), state.rules
    told = not rules.sinking or viewer == deal.dealer or deal.elder_has_led or bool(state.result)
    heard = [state.result, [(s.seat, s.points) for s in deal.scores if told or s.seat == deal.elder]]
    for contest in deal.contests:
        elder, younger = describe(contest.elder), describe(contest.younger)
        said = [contest.winner]
        if not rules.sinking and contest.part == "ruff":
            said += [elder[1], younger[1] if contest.winner != deal.elder else None]
        elif not rules.sinking:
            said += [elder[0], younger[0] if younger[0] >= elder[0] else None]
            said += [elder[1], younger[1]] if elder[0] == younger[0] else []
        else:
            said.append(elder[0])
            if contest.younger is not None and contest.winner != deal.dealer:
                said.append(elder[1])
            if contest.winner == deal.dealer and told:
                said += [*younger[:2], elder[1] if elder[0] == younger[0] else None]
        for seat, best in ((deal.elder, elder), (deal.dealer, younger)):
            unasked = state.result and contest.winner != 1 - seat and len(deal.tricks) < 2
            if unasked or (seat, contest.part) in deal.proofs:
                said.append(best)
        heard.append(said)
    return heard


def list_given(state, viewer):
    """The view, and the answer to every move that the viewer might try in vain."""
    given = [json.dumps(asdict(e.view(state, viewer)))]
    if viewer is None:
        return given
    moves = [e.DeclareBlank(viewer, 1), e.DeclarePique(viewer), e.TurnUpStock(viewer)]
    moves += [e.AskProof(viewer, part) for part in e.PARTS]
    for card in state.rules.pack[::3]:
        moves += [e.Play(viewer, card), e.Exchange(viewer, (card,)), e.Call(viewer, (card,))]
    for move in moves:
        try:
            e.apply(state, move)
        except e.IllegalMove as error:
            given.append((move, error.rule, str(error), error.params))
    return given


def rename(action, swaps):
    if isinstance(action, e.Deal):
        return e.Deal(tuple(swaps.get(card, card) for card in action.pack))
    if isinstance(action, e.Exchange | e.Call):
        return replace(action, cards=tuple(swaps.get(card, card) for card in action.cards))
    return action


def rearrange(before, actions, state, viewer, rng):
    """The state with some unknown cards moved, if the viewer would have heard the same."""
    known = list_known_cards(state, viewer)
    unknown = [card for card in state.rules.pack if card not in known]
    moved = rng.sample(unknown, min(len(unknown), rng.choice([2, 4, 8, 36])))
    swaps = dict(zip(moved, moved[1:] + moved[:1], strict=True))
    try:
        other = fold(before, *(rename(action, swaps) for action in actions))
    except e.IllegalMove:
        return None
    return other if list_heard(other, viewer) == list_heard(state, viewer) else None


@pytest.mark.parametrize("name", e.RULE_SETS)
def test_nothing_depends_on_cards_that_the_viewer_cannot_know(name):
    rules, rng = e.make_rules(name), random.Random(name)
    compared = other_calls = other_totals = 0
    for seed in range(40):
        actions, states = play_at_random(rules, seed)
        dealt_at = [at for at, action in enumerate(actions) if isinstance(action, e.Deal)]
        # The first deal is where most is tried, since a short view is quick to compare.
        start = dealt_at[-1] if seed % 8 == 0 else dealt_at[0]
        for stop in (*range(start + 1, start + 12), rng.randint(start + 12, start + 40)):
            if stop > len(actions) or any(start < at < stop for at in dealt_at):
                break
            state, viewer = states[stop], rng.choice([0, 1, None])
            tries = (rearrange(states[start], actions[start:stop], state, viewer, rng) for _ in range(6))
            others = [other for other in tries if other]
            others.sort(
                key=lambda other: (
                    other.totals == state.totals,
                    find_deal(other).contests == find_deal(state).contests,
                )
            )
            for other in others[:1]:
                assert list_given(other, viewer) == list_given(state, viewer)
                compared += 1
                other_calls += find_deal(other).contests != find_deal(state).contests
                other_totals += other.totals != state.totals
    assert compared > 300
    assert other_calls > 40
    assert other_totals > 5 or not rules.sinking
