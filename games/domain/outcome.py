"""How a game came out."""

from collections.abc import Collection
from typing import Literal

from games import engine
from games.engine import Seat
from games.eventlog.events import Value

Ending = Literal["played", "entered", "resigned", "time", "no-show", "awarded", "annulled"]
#: The endings that leave a game with no score.
UNPLAYED = ("no-show", "annulled")
#: How a game that was not decided on points ended, and its winner. Only an awarded game can have none.
GivenUp = tuple[Literal["resigned", "time", "awarded"], Seat | None]


class BoardScores(Value, frozen=True):
    """A table's scores on the boards of a duplicate round."""

    #: Each seat's points on each board that was played out; None where a director voided it.
    points: tuple[tuple[int, int] | None, ...]
    #: What rulings added to the first seat's margin, outside any board.
    adjustment: int


class Outcome(Value, frozen=True):
    """A game's result. With no winner it is a draw, unless it was annulled or neither player came."""

    ending: Ending
    winner: Seat | None
    totals: tuple[int, int]
    value: int
    boards: BoardScores | None = None

    @property
    def is_compared(self) -> bool:
        """Whether this is a duplicate game that was played out, and so is compared with the other tables."""
        return self.boards is not None and self.ending == "played"

    @property
    def has_score(self) -> bool:
        return self.ending not in UNPLAYED

    @property
    def has_margin(self) -> bool:
        """False if it was entered as 1–0 or the like, which says only who won."""
        return self.ending != "entered" or has_margin(self.totals)


def has_margin(totals: tuple[int, int]) -> bool:
    """Whether entered totals are points. No game ends 1–0, 0–0 or 1–1, so those give only the result."""
    return not set(totals) <= {0, 1}


def win_only(winner: Seat | None) -> tuple[int, int]:
    """Give the totals that stand for a win whose points are not known or, with no winner, for such a draw."""
    return int(winner == 0), int(winner == 1)


def on_points(ending: Ending, result: engine.Result) -> Outcome:
    return Outcome(ending, result.winner, result.totals, result.value)


def given_up_at(ending: Ending, rules: engine.Rules, totals: tuple[int, int], winner: Seat | None) -> Outcome:
    """Make the outcome of a game that was won, or declared a draw, whatever its totals."""
    if winner is None:
        return Outcome(ending, None, totals, 0)
    return on_points(ending, engine.find_awarded_result(rules, totals, winner))


def conceded(ending: Ending, state: engine.State, winner: Seat) -> Outcome:
    """Make the outcome of a game that was won before its end."""
    return given_up_at(ending, state.rules, state.totals, winner)


def score_boards(state: engine.State, voided: Collection[int]) -> BoardScores:
    whole = [*state.earlier, *([state.deal] if state.deal and state.result else [])]
    return BoardScores(
        tuple(None if deal.number in voided else deal.points for deal in whole),
        sum(-each.points if each.seat else each.points for each in state.adjustments),
    )


def unplayed(ending: Ending, winner: Seat | None = None) -> Outcome:
    return Outcome(ending, winner, (0, 0), 0)
