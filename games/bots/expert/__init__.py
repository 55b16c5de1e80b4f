"""`expert`: imagines the hidden cards many times over, and makes the choice that does best on average."""

import random

from games.engine import AskProof, DeclareBlank, Exchange, Limits, Move, Play, View

from .. import club
from ..turns import require_turn
from .discards import sample_discards, weigh_discards
from .tricks import are_all_alike, sample_cards, weigh_cards

__all__ = ["choose_move", "sample_cards", "sample_discards", "weigh_cards", "weigh_discards"]


def choose_move(view: View, rng: random.Random) -> Move:
    seat, legal = require_turn(view), view.legal
    if not _needs_thought(view):
        return AskProof(seat, legal.proofs[0]) if _wants_proof(view) else club.choose_move(view, rng)
    if legal.exchange:
        limits = Limits(1, legal.blank_counts[-1]) if legal.blank_counts else legal.exchange
        worth = weigh_discards(view, limits, rng)
        discards = max(worth, key=worth.__getitem__)
        return DeclareBlank(seat, len(discards)) if legal.blank_counts else Exchange(seat, discards)
    values, habit = weigh_cards(view, rng), club.choose_move(view, rng)
    # Of cards that do equally well against perfect play, the rule of thumb's leaves most room for a mistake.
    return Play(seat, max(values, key=lambda card: (values[card], Play(seat, card) == habit)))


def _needs_thought(view: View) -> bool:
    legal = view.legal
    if legal.exchange:
        return bool(legal.blank_counts) or not legal.blank
    return not _wants_proof(view) and not are_all_alike(legal.play)


def _wants_proof(view: View) -> bool:
    return bool(view.legal.proofs) and len(view.legal.play) > 1
