"""What the players of a paper game have written down, as part of its state. Pairs are by seat."""

from games.engine import Seat
from games.eventlog.events import TextRef, Value

Totals = tuple[int, int]
#: More than any game can reach. It keeps a typing mistake from overflowing the database's integers.
MOST_POINTS = 9999


class PaperSheet(Value, frozen=True):
    #: What each player says the totals were, until the game has a result.
    reports: tuple[Totals | None, Totals | None] = (None, None)
    #: Each player's own score pad: the points of every deal.
    pads: tuple[tuple[Totals, ...], tuple[Totals, ...]] = ((), ())
    #: How many reports and pad lines each player has sent, corrections included.
    writings: tuple[int, int] = (0, 0)
    record: TextRef | None = None
    #: Who attached each record so far.
    typists: tuple[str, ...] = ()

    @property
    def reporter(self) -> Seat | None:
        """The player whose report is waiting for the other to confirm it."""
        first, second = self.reports
        return None if (first is None) == (second is None) else int(first is None)
