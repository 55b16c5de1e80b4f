"""`random`: any discard and any legal card. It claims whatever it is dealt."""

import random

from games.engine import Call, DeclareBlank, DeclarePique, Exchange, Move, Play, View, sort_cards

from .turns import require_turn


def choose_move(view: View, rng: random.Random) -> Move:
    seat, legal = require_turn(view), view.legal
    if legal.blank:
        return DeclareBlank(seat, rng.choice(legal.blank_counts) if legal.blank_counts else None)
    if legal.exchange:
        count = rng.randint(legal.exchange.least, legal.exchange.most)
        return Exchange(seat, sort_cards(rng.sample(view.hand, count)))
    if legal.call:
        return Call(seat, legal.full_call)
    if legal.pique:
        return DeclarePique(seat)
    return Play(seat, rng.choice(legal.play))
