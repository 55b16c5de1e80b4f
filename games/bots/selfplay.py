"""Games between computer players, from a seed and with no database."""

import random
from dataclasses import dataclass

from games import engine
from games.engine import Action, Cut, Deal, Rules, Seat, State

from . import Bot


@dataclass(frozen=True, slots=True)
class Played:
    """A finished game, and the actions that fold to it."""

    state: State
    actions: tuple[Action, ...]


def play_game(
    rules: Rules, bots: tuple[Bot, Bot], seed: int | str, first_dealer: Seat | None = None
) -> Played:
    """Play a whole game. The cards depend on the seed alone, not on who plays them."""
    cards = random.Random(f"{seed} cards")
    minds = [random.Random(f"{seed} seat {seat}") for seat in engine.SEATS]
    state = engine.new_game(rules, first_dealer)
    actions: list[Action] = []
    while state.result is None:
        seat = engine.turn(state)
        if seat is None:
            actions.append(draw_chance(state, cards))
        else:
            actions.append(bots[seat](engine.view(state, seat), minds[seat]))
        state = engine.apply(state, actions[-1])
    return Played(state, tuple(actions))


def play_deal(rules: Rules, bots: tuple[Bot, Bot], seed: int | str, dealer: Seat = 1) -> Played:
    """Play one whole deal. With the other dealer, the same seed gives each bot the other's cards."""
    one_deal = engine.make_rules(rules.name, {**rules.house, "target": None, "deals": 1})
    return play_game(one_deal, bots, seed, dealer)


def draw_chance(state: State, rng: random.Random) -> Cut | Deal:
    """The cut or the deal that the game is waiting for."""
    pack = rng.sample(state.rules.pack, len(state.rules.pack))
    return Cut((pack[0], pack[1])) if engine.needs(state) == "cut" else Deal(tuple(pack))
