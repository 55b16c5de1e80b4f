"""A ladder's order, as a fold of its steps. A corrected result changes one step, and the rest are replayed."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import reduce
from typing import Literal

#: Players from the top rung down.
Order = tuple[str, ...]


@dataclass(frozen=True)
class Step:
    """`player` joins, leaves, is put on a `rung`, or has won or not won the challenge `number` to `opponent`.

    An "open" step keeps the place in which a challenge's result will count.
    """

    kind: Literal["joined", "left", "placed", "won", "not-won", "open"]
    player: str
    at: datetime
    opponent: str = ""
    number: int = 0
    #: From 1.
    rung: int = 0


def take_step(order: Order, step: Step) -> Order:
    player = step.player
    others = tuple(each for each in order if each != player)
    if step.kind in ("joined", "left"):
        return (*others, player) if step.kind == "joined" else others
    if player not in order or step.kind in ("not-won", "open"):
        return order
    if step.kind == "placed":
        place = step.rung - 1
    else:
        # A correction or another result may have put the challenger above, and a win never moves anybody down.
        place = min(order.index(each) for each in (player, step.opponent) if each in order)
    return (*others[:place], player, *others[place:])


@dataclass(frozen=True)
class Rungs:
    """A ladder's state. `order` is always the fold of `steps`."""

    steps: tuple[Step, ...] = ()
    order: Order = ()
    #: Since when each of those who are away has been.
    away: Mapping[str, datetime] = field(default_factory=dict)
    #: Who made each challenge, by its number.
    challengers: Mapping[int, str] = field(default_factory=dict)

    def after(self, step: Step) -> "Rungs":
        return replace(self, steps=(*self.steps, step), order=take_step(self.order, step))

    def with_result(self, number: int, step: Step | None) -> "Rungs":
        """Give a challenge its step, or with None take it out. A corrected one keeps its place and its time."""
        old = next((each for each in reversed(self.steps) if each.number == number), None)
        if old is None:
            return self.after(step) if step else self
        if step is None:
            return self._replayed(each for each in self.steps if each is not old)
        corrected = replace(step, at=old.at)
        return self._replayed(corrected if each is old else each for each in self.steps)

    def replay(self) -> Iterator[tuple[Step, Order, Order]]:
        """Give each step with the order before it and after it."""
        order: Order = ()
        for step in self.steps:
            yield step, order, (order := take_step(order, step))

    def rung_of(self, player: str) -> int | None:
        return self.order.index(player) + 1 if player in self.order else None

    def list_in_reach(self, player: str, reach: int) -> Order:
        """List those whom a player may challenge, from the top. Those who are away are not counted."""
        if player not in self.order or player in self.away:
            return ()
        above = self.order[: self.order.index(player)]
        return tuple(each for each in above if each not in self.away)[-reach:]

    def _replayed(self, steps: Iterable[Step]) -> "Rungs":
        kept = tuple(steps)
        start: Order = ()
        return replace(self, steps=kept, order=reduce(take_step, kept, start))
