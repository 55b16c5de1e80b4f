"""The moves that stand in a game, deal by deal."""

from collections.abc import Sequence
from typing import NamedTuple

from games import engine
from games.domain.events import CardsDealt, Moved
from games.domain.replay import Step


class Turn(NamedTuple):
    sequence: int
    before: engine.State
    move: engine.Move


class PlayedDeal(NamedTuple):
    number: int
    points: tuple[int, int]
    turns: list[Turn]

    @property
    def last_move(self) -> int:
        """Events never change, so this names the whole of the deal's play."""
        return self.turns[-1].sequence


def list_deals(steps: Sequence[Step]) -> list[PlayedDeal]:
    """List the deals, leaving out void ones, moves taken back, and a deal in which nobody moved."""
    game = steps[-1].after
    turns: dict[int, list[Turn]] = {}
    for step in steps:
        event, before, actions = step.recorded.event, step.before.cards, step.after.actions
        if isinstance(event, CardsDealt | Moved) and _lead_to(actions, game.actions):
            if isinstance(event, CardsDealt):
                turns[before.number] = []
            else:
                turns[before.number].append(Turn(step.sequence, before, event.move.by(event.seat)))
    deals = (deal for deal in (*game.cards.earlier, game.cards.deal) if deal and turns.get(deal.number))
    return [PlayedDeal(deal.number, deal.points, turns[deal.number]) for deal in deals]


def _lead_to(actions: Sequence[engine.Action], final: Sequence[engine.Action]) -> bool:
    # The same object, since a move that was taken back may have been made again.
    return len(actions) <= len(final) and actions[-1] is final[len(actions) - 1]
