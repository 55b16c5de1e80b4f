"""What a director can decide. The tags are stored in the log."""

from games.engine import Seat
from games.eventlog.events import Value


class _Decision(Value, frozen=True, tag_field="kind"):
    pass


class LetStand(_Decision, frozen=True, tag="stand"):
    """Nothing changes."""


class AdjustScore(_Decision, frozen=True, tag="adjust"):
    """Add points outside any deal. A penalty is negative."""

    seat: Seat
    points: int


class SetTotals(_Decision, frozen=True, tag="totals"):
    """Set the result of a game on paper."""

    totals: tuple[int, int]


class TakeBack(_Decision, frozen=True, tag="take-back"):
    """Undo the move of this event, and all after it. The pack stays."""

    sequence: int


class Redeal(_Decision, frozen=True, tag="void"):
    """Void this deal, and any after it."""

    deal: int


class VoidBoard(_Decision, frozen=True, tag="void-board"):
    """In duplicate no board can be dealt again. This one counts for nothing at this table."""

    deal: int


class GiveTime(_Decision, frozen=True, tag="time"):
    seat: Seat
    seconds: int


class Reopen(_Decision, frozen=True, tag="reopen"):
    """Play on in a game that was cut short, with so many more seconds for its loser."""

    seconds: int


class Award(_Decision, frozen=True, tag="award"):
    """Give the game to a player or, with no winner, call it a draw."""

    winner: Seat | None


class Annul(_Decision, frozen=True, tag="annul"):
    """The game counts for nothing."""


class Reverse(_Decision, frozen=True, tag="reverse"):
    """Undo the ruling of this number."""

    ruling: int


Decision = (
    LetStand
    | AdjustScore
    | SetTotals
    | TakeBack
    | Redeal
    | VoidBoard
    | GiveTime
    | Reopen
    | Award
    | Annul
    | Reverse
)
