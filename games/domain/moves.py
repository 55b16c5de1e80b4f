"""A move as a client sends it and the log stores it, apart from the engine's own classes."""

import dataclasses
from typing import Literal

from games import engine
from games.eventlog.events import Value

MoveKind = Literal["blank", "exchange", "call", "play", "pique", "pass-pique", "proof", "turn-up"]

_ACTIONS: dict[MoveKind, type[engine.Move]] = {
    "blank": engine.DeclareBlank,
    "exchange": engine.Exchange,
    "call": engine.Call,
    "play": engine.Play,
    "pique": engine.DeclarePique,
    "pass-pique": engine.PassPique,
    "proof": engine.AskProof,
    "turn-up": engine.TurnUpStock,
}
_KINDS = {action: kind for kind, action in _ACTIONS.items()}
#: What each kind of move carries.
FIELDS = {
    kind: tuple(field.name for field in dataclasses.fields(action)[1:]) for kind, action in _ACTIONS.items()
}


class Move(Value, frozen=True, omit_defaults=True):
    kind: MoveKind
    card: str | None = None
    cards: tuple[str, ...] = ()
    count: int | None = None
    part: engine.Part | None = None

    @classmethod
    def of(cls, action: engine.Move) -> "Move":
        kind = _KINDS[type(action)]
        return cls(kind, **{name: getattr(action, name) for name in FIELDS[kind]})

    def by(self, seat: engine.Seat) -> engine.Move:
        return _ACTIONS[self.kind](seat, *(getattr(self, name) for name in FIELDS[self.kind]))

    @property
    def uses_turn(self) -> bool:
        return self.kind not in ("proof", "turn-up")
