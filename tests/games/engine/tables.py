"""Ways to set a table for a test. The first player (seat 0) is elder unless a test says otherwise."""

import random
from contextlib import contextmanager

import pytest

from games import engine as e
from games.engine.cards import COURT_CARDS
from games.engine.game import start_at_ruffs

ELDER, YOUNGER = 0, 1

VARIANTS = [
    ("classic", {}),
    ("classic", {"dealer": "alternate", "set_of_three": 3, "capet": 40, "ruff": "suit", "target": 150}),
    ("classic", {"pique": "tricks", "deals": 2}),
    ("rubicon", {}),
    ("rubicon", {"deals": 1}),
    ("au-cent", {}),
]
every_variant = pytest.mark.parametrize(
    "rules", [e.make_rules(*variant) for variant in VARIANTS], ids=lambda rules: f"{rules.name}{rules.house}"
)


def cards(text):
    return tuple(text.split())


def start(name="classic", totals=(0, 0), first_deal=1, **house):
    return e.new_game(e.make_rules(name, house), YOUNGER, totals, first_deal)


def deal(state, elder, younger):
    """Deal these hands; the stock is the rest of the pack, in its order."""
    hands = cards(elder), cards(younger)
    stock = [card for card in state.rules.pack if card not in hands[0] + hands[1]]
    return e.apply(state, e.Deal(e.stack_pack(*hands, stock)))


def at_ruffs(state, elder, younger):
    return start_at_ruffs(state, cards(elder), cards(younger))


def fold(state, *actions):
    for action in actions:
        state = e.apply(state, action)
    return state


def discard(state, count):
    seat = e.turn(state)
    return e.apply(state, e.Exchange(seat, e.view(state, seat).hand[:count]))


def call_all(state):
    while e.legal(state, e.turn(state)).call:
        seat = e.turn(state)
        state = e.apply(state, e.Call(seat, e.view(state, seat).hand))
    return state


def play(state, text):
    for card in cards(text):
        state = e.apply(state, e.Play(e.turn(state), card))
    return state


def play_out(state):
    """Play each seat's first legal card until the deal ends or stops for a pique."""
    while playable := e.legal(state, e.turn(state)).play:
        state = play(state, playable[0])
    return state


def last_deal(state):
    return e.referee_view(state).deals[-1]


def points(state, seat):
    """The seat's points in the last deal, by column."""
    found = {}
    for score in last_deal(state).scores:
        if score.seat == seat:
            found[score.column] = found.get(score.column, 0) + score.points
    return found


@contextmanager
def refused(rule):
    with pytest.raises(e.IllegalMove) as caught:
        yield
    assert caught.value.rule == rule


def shuffle(rules, rng):
    """A pack, often stacked for the blanks and piques that a fair one seldom gives."""
    pack = rng.sample(rules.pack, len(rules.pack))
    luck = rng.random()
    if luck < 0.5:
        return tuple(pack)
    if luck < 0.75:
        pack.sort(key=lambda card: card in COURT_CARDS)
    else:
        pack.sort(key=lambda card: -e.RANKS.index(card[0]) + 4 * rng.random())
    hands = [pack[:12], pack[12:24]]
    rng.shuffle(hands)
    return e.stack_pack(*hands, pack[24:])


def choose_action(state, rng):
    """Any action that the game allows now, save a director's."""
    if e.needs(state) == "cut":
        return e.Cut(tuple(rng.sample(state.rules.pack, 2)))
    if e.needs(state) == "deal":
        return e.Deal(shuffle(state.rules, rng))
    seat = e.turn(state)
    legal, hand = e.legal(state, seat), state.deal.hands[seat]
    if legal.blank and rng.random() < 0.8:
        return e.DeclareBlank(seat, rng.choice(legal.blank_counts or [None]))
    if legal.exchange:
        return e.Exchange(
            seat, tuple(rng.sample(hand, rng.randint(legal.exchange.least, legal.exchange.most)))
        )
    if legal.call:
        return e.Call(
            seat, legal.full_call if rng.random() < 0.7 else tuple(rng.sample(hand, rng.randrange(12)))
        )
    if legal.proofs and rng.random() < 0.1:
        return e.AskProof(seat, rng.choice(legal.proofs))
    if legal.turn_up_stock and rng.random() < 0.5:
        return e.TurnUpStock(seat)
    if legal.pique:
        return rng.choice([e.DeclarePique, e.PassPique])(seat)
    return e.Play(seat, rng.choice(legal.play))


def choose_ruling(state, rng):
    rulings = [e.Adjust(rng.randrange(2), rng.randint(-30, 60))] * 2
    if state.deal:
        rulings.append(e.VoidDeal())
    if not state.result and not state.time_called:
        rulings.append(e.CallTime())
    return rng.choice(rulings)


def play_at_random(rules, seed, rulings=0.0):
    """A whole game's actions, and the state before the first and after each."""
    rng = random.Random(seed)
    actions, states = [], [e.new_game(rules)]
    while not states[-1].result or (rulings and rng.random() < 0.4):
        state = states[-1]
        choose = choose_ruling if state.result or rng.random() < rulings else choose_action
        actions.append(choose(state, rng))
        states.append(e.apply(state, actions[-1]))
        assert len(actions) < 5000, "the game does not end"
    return actions, states
