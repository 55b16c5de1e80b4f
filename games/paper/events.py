"""What can happen at a paper table. Pure."""

from games.engine import Seat
from games.eventlog.events import Event, TextRef, event


@event("game.result_reported")
class ResultReported(Event, frozen=True):
    """If the opponent has reported other totals, this opens a dispute."""

    seat: Seat
    totals: tuple[int, int]


@event("game.result_confirmed")
class ResultConfirmed(Event, frozen=True):
    """The player agrees with the opponent's report."""

    seat: Seat
    totals: tuple[int, int]


@event("game.deal_noted")
class DealNoted(Event, frozen=True):
    """A line of a player's score pad, written or corrected. With no points, the last line is struck out."""

    seat: Seat
    deal: int
    points: tuple[int, int] | None


@event("game.record_attached")
class RecordAttached(Event, frozen=True):
    record: TextRef
