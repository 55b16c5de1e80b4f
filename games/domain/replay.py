"""A game's history as the states that it passed through, and what can be seen of each."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from games import engine
from games.engine import Score, Seat
from games.eventlog.events import Recorded

from . import decisions
from .events import Moved
from .play import evolve
from .state import GameState, begin

#: From one seat, with every card shown, or as a spectator.
Angle = Literal["first", "second", "all", "spectator"]
SEAT_ANGLES: tuple[Angle, Angle] = ("first", "second")


@dataclass(frozen=True)
class Step:
    recorded: Recorded
    before: GameState
    after: GameState

    @property
    def sequence(self) -> int:
        return self.recorded.sequence


def unfold(history: Iterable[Recorded]) -> list[Step]:
    steps: list[Step] = []
    for recorded in history:
        before = steps[-1].after if steps else begin(recorded)
        steps.append(Step(recorded, before, evolve(before, recorded) if steps else before))
    return steps


def see(game: GameState, angle: Angle) -> engine.View:
    if angle == "all":
        return engine.referee_view(game.cards)
    return engine.view(game.cards, SEAT_ANGLES.index(angle) if angle in SEAT_ANGLES else None)


def sees_hand(angle: Angle, seat: Seat) -> bool:
    return angle in ("all", SEAT_ANGLES[seat])


def find_new_scores(step: Step, angle: Angle) -> list[Score]:
    """Find the points that a move scored, or made known."""
    if not isinstance(step.recorded.event, Moved):
        return []
    old = _index_scores(see(step.before, angle))
    return [score for key, score in _index_scores(see(step.after, angle)).items() if key not in old]


def _index_scores(view: engine.View) -> dict[object, Score]:
    return {
        (deal.number, score.seat, score.reason, score.count if score.column == "tricks" else None): score
        for deal in view.deals
        for score in deal.scores
    }


def find_undone(steps: list[Step]) -> set[int]:
    """Find the sequence numbers of moves that a standing ruling has taken back or voided."""
    moves = [step for step in steps if isinstance(step.recorded.event, Moved)]
    undone: set[int] = set()
    for ruling in steps[-1].after.disputes.rulings:
        if ruling.reversed_by:
            continue
        undone |= set(ruling.before.deal_moves) - set(ruling.after.deal_moves)
        if isinstance(ruling.decision, decisions.Redeal):
            earlier = (move for move in moves if move.sequence < ruling.sequence)
            undone |= {move.sequence for move in earlier if move.before.cards.number >= ruling.decision.deal}
    return undone
