"""A type of stream, and a change to one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from .events import Recorded

S = TypeVar("S")


@dataclass(frozen=True)
class StreamType(Generic[S]):
    """How the events of a game, a tournament or a league fold into an immutable state."""

    name: str
    begin: Callable[[Recorded], S]
    evolve: Callable[[S, Recorded], S]

    def stream(self, stream_id: str) -> str:
        return f"{self.name}:{stream_id}"

    def step(self, state: S | None, recorded: Recorded) -> S:
        return self.begin(recorded) if state is None else self.evolve(state, recorded)


@dataclass(frozen=True)
class Change(Generic[S]):
    """What one write did to a stream."""

    before: S | None
    after: S
    events: Sequence[Recorded]
