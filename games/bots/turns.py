"""What every computer player checks before it thinks."""

from games.engine import Seat, View


def require_turn(view: View) -> Seat:
    if view.seat is None or view.seat != view.turn:
        raise ValueError("A computer player needs the view of the seat whose turn it is.")
    return view.seat
