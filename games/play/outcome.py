"""How a game came out. Pure."""

from typing import Literal

from games import engine
from games.engine import Seat
from games.eventlog.events import Value

Ending = Literal["played", "entered", "resigned", "time", "no-show", "awarded", "annulled"]


class Outcome(Value, frozen=True):
    """With no winner it is a draw, unless it was annulled or neither player came."""

    ending: Ending
    winner: Seat | None
    totals: tuple[int, int]
    value: int

    @property
    def has_score(self) -> bool:
        return self.ending not in ("no-show", "annulled")


def on_points(ending: Ending, result: engine.Result) -> Outcome:
    return Outcome(ending, result.winner, result.totals, result.value)


def conceded(ending: Ending, state: engine.State, winner: Seat) -> Outcome:
    """A game won before its end."""
    return on_points(ending, engine.find_awarded_result(state.rules, state.totals, winner))


def unplayed(ending: Ending, winner: Seat | None = None) -> Outcome:
    return Outcome(ending, winner, (0, 0), 0)
