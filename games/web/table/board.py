"""The pegging board."""

from dataclasses import dataclass

from games.engine import Seat, View

#: The length of a track in the drawing's units.
TRACK = 1000
_STEP = 100


@dataclass(frozen=True)
class Pegs:
    """As on a real board, the back peg stays where the player stood before this deal."""

    back: int
    front: int


@dataclass(frozen=True)
class Board:
    far: Pegs
    near: Pegs
    #: Places along the track, with their numbers.
    marks: list[tuple[int, int]]


def peg_board(view: View, near: Seat) -> Board:
    """The track runs to the target; without one, to the next hundred."""
    length = view.target or (max(*view.totals, 0) // _STEP + 1) * _STEP

    def place(points: int) -> int:
        return min(max(points, 0), length) * TRACK // length

    def peg(seat: Seat) -> Pegs:
        total = view.totals[seat]
        return Pegs(place(total - (view.deal.points[seat] if view.deal else 0)), place(total))

    step = 10 if length <= 120 else 50
    return Board(peg(1 - near), peg(near), [(place(points), points) for points in range(0, length + 1, step)])
