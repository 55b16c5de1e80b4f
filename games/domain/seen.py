"""Naming the state of a game that somebody saw, so that an action on any other can be refused. Pure."""

import hashlib

import msgspec

from .state import GameState


def fingerprint(game: GameState) -> str:
    """It changes with the result, a report, a dispute's stage, a ruling or a new deal.

    Moves and notes are left out, or nobody could rule on a game while it is being played.
    """
    docket = game.disputes
    stages = [case.stage for case in docket.cases]
    seen = [game.verdict, game.sheet.reports, stages, len(docket.rulings), game.cards.number]
    return hashlib.sha256(msgspec.json.encode(seen)).hexdigest()[:16]
