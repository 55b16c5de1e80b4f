"""A game's disputes and rulings, as part of its state."""

from datetime import datetime
from typing import Literal

from msgspec.structs import replace

from games import engine
from games.engine import Seat
from games.eventlog.events import Recorded, TextRef, Value

from .decisions import Decision
from .outcome import Outcome

#: A dispute about reported totals is "settled" when the game gets a result without a ruling.
Stage = Literal["open", "ruled", "withdrawn", "settled"]


class Note(Value, frozen=True):
    by: str
    at: datetime
    text: TextRef


class Look(Value, frozen=True):
    """A director's inspection of the hidden cards, as far as the event `sequence`."""

    by: str
    at: datetime
    sequence: int


class Case(Value, frozen=True):
    """One dispute. It has no `reason` where two reports of a paper game's totals disagreed."""

    number: int
    seat: Seat
    at: datetime
    reason: TextRef | None = None
    sequence: int | None = None
    deal: int | None = None
    paused: bool = False
    stage: Stage = "open"
    director: str = ""
    notes: tuple[Note, ...] = ()
    looks: tuple[Look, ...] = ()

    @property
    def is_open(self) -> bool:
        return self.stage == "open"

    @property
    def is_about_totals(self) -> bool:
        return self.reason is None


class Position(Value, frozen=True):
    """All that a ruling can change, apart from the clocks."""

    cards: engine.State
    actions: tuple[engine.Action, ...]
    deal_moves: tuple[int, ...]
    stopped: Outcome | None
    entry: Recorded | None
    verdict: Outcome | None
    seed_hash: str


class Ruling(Value, frozen=True):
    number: int
    sequence: int
    by: str
    at: datetime
    decision: Decision
    reason: TextRef
    dispute: int | None
    before: Position
    after: Position
    reversed_by: int | None = None


class Disputes(Value, frozen=True):
    cases: tuple[Case, ...] = ()
    rulings: tuple[Ruling, ...] = ()
    #: The dispute for which play was last paused.
    paused_for: int | None = None

    @property
    def open_cases(self) -> list[Case]:
        return [case for case in self.cases if case.is_open]

    def case(self, number: int | None) -> Case | None:
        return next((case for case in self.cases if case.number == number), None)

    def amend(self, number: int, **changes: object) -> "Disputes":
        cases = (replace(case, **changes) if case.number == number else case for case in self.cases)
        return replace(self, cases=tuple(cases))

    def settle_totals(self) -> "Disputes":
        case = next((case for case in self.open_cases if case.is_about_totals), None)
        return self.amend(case.number, stage="settled") if case else self
