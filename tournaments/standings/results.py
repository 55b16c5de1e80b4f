"""What the standings are made from. Rounds are numbered from 1."""

from dataclasses import dataclass
from enum import StrEnum


@dataclass(frozen=True)
class Scheme:
    """Points, in hundredths. A forfeit win counts as a win; a loss or an absence gives nothing."""

    win: int = 100
    draw: int = 50
    bye: int = 100
    half_bye: int = 50


@dataclass(frozen=True)
class Played:
    """A played match; with no winner, a draw.

    `scores` are the points that each scored at the table, and `values` each one's sum of game values.
    """

    round: int
    first: str
    second: str
    winner: str | None
    scores: tuple[int, int] = (0, 0)
    values: tuple[int, int] = (0, 0)
    #: A game was given up, and `scores` has more for its winner than the table did.
    cut_short: bool = False
    #: Between teams: each one's board points, in hundredths, and how many boards it forfeited.
    boards: tuple[int, int] = (0, 0)
    boards_forfeited: tuple[int, int] = (0, 0)
    #: A game is known only by its result, and is left out of `scores`.
    lacks_totals: bool = False


@dataclass(frozen=True)
class Forfeit:
    """A match that was not played; with no winner, both forfeited."""

    round: int
    first: str
    second: str
    winner: str | None


@dataclass(frozen=True)
class Pending:
    """A match with no result yet. It counts for nothing, but its players are not absent."""

    round: int
    first: str
    second: str


class SitOut(StrEnum):
    BYE = "bye"
    HALF_BYE = "half_bye"
    ABSENT = "absent"


@dataclass(frozen=True)
class Unpaired:
    """A round without an opponent. Give none for a round robin's rest, unless it is to earn points."""

    round: int
    player: str
    reason: SitOut


Result = Played | Forfeit | Pending | Unpaired
