"""Points with their reasons, and the rule of pique and repique."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from games.rulesets import Rules

from .cards import Card, Seat
from .holdings import Holding

Column: TypeAlias = Literal["blank", "ruff", "sequences", "sets", "tricks", "cards", "pique", "repique"]
COLUMNS: tuple[Column, ...] = ("blank", "ruff", "sequences", "sets", "tricks", "cards", "pique", "repique")
IN_PLAY = ("tricks", "cards")

Reason: TypeAlias = Literal[
    "blank",
    "ruff-hand",  # `count` is the pips of the whole hand
    "ruff-suit",
    "ruff-cards",
    "sequences",
    "sets",
    "lead",  # for this and the next two, `count` is the trick's number and `card` the player's card
    "trick",
    "last-trick",
    "cards",  # for this and the next, `count` is the tricks won
    "capet",
    "pique",
    "repique",
]
Outcome: TypeAlias = Literal[
    "scored",
    "offered",  # earned, and waiting to be declared or passed
    "passed",
    "opponent-scored",
    "cards-do-not-count",
    "only-tricks-count",
    "game-over",  # the points that earned it ended the game
]

THIRTY = 30
BONUS_POINTS = {"pique": 30, "repique": 60}


@dataclass(frozen=True, slots=True)
class Score:
    """Points scored, the column of the score sheet that they go in, and why."""

    seat: Seat
    column: Column
    points: int
    reason: Reason
    count: int | None = None
    card: Card | None = None
    holdings: tuple[Holding, ...] = ()


@dataclass(frozen=True, slots=True)
class Bonus:
    """What came of a player's reaching 30 in a deal: a pique or repique, or the reason for none."""

    seat: Seat
    name: Literal["pique", "repique"]
    outcome: Outcome
    reached_in: Column
    opponent_scored_in: Column | None = None


def judge_bonus(rules: Rules, scores: Sequence[Score]) -> Bonus | None:
    """Find the pique or repique that a deal's latest score earns, if it takes its player to 30."""
    last = scores[-1]
    seat, column = last.seat, last.column
    in_play = column in IN_PLAY
    reached = _reaches_thirty(scores)
    if in_play and rules.pique == "tricks":
        if any(score.seat == seat and score.column == "repique" for score in scores):
            return None
        scores = [score for score in scores if score.column in IN_PLAY]
        if not _reaches_thirty(scores):
            return Bonus(seat, "pique", "only-tricks-count", column) if reached else None
    elif not reached:
        return None

    first = next((score.column for score in scores if score.seat != seat), None)
    if first:
        return Bonus(seat, "pique" if in_play else "repique", "opponent-scored", column, first)
    if not in_play:
        return Bonus(seat, "repique", "scored", column)
    if rules.pique_is_declared:
        return Bonus(seat, "pique", "offered", column)
    return Bonus(seat, "pique", "cards-do-not-count" if column == "cards" else "scored", column)


def score_bonus(bonus: Bonus) -> Score:
    return Score(bonus.seat, bonus.name, BONUS_POINTS[bonus.name], bonus.name)


def _reaches_thirty(scores: Sequence[Score]) -> bool:
    last = scores[-1]
    total = sum(score.points for score in scores if score.seat == last.seat)
    return total - last.points < THIRTY <= total
