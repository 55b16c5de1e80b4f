"""Drills and deals of the week, as pages and the API show them. A solution appears only after an answer."""

from collections import defaultdict
from datetime import date, datetime

from accounts.models import Player
from games import engine
from games.domain.review.puzzles import NEAR, Option, Solution
from games.eventlog.events import Value

from . import weekly
from .drills import Drill
from .models import Answer, Puzzle
from .positions import view_of


class Marking(Value, frozen=True):
    """An answer beside the solution, and the decision that it came from."""

    answer: Option
    is_right: bool
    solution: Solution
    game: str
    sequence: int


class DrillView(Value, frozen=True):
    id: str
    #: The position as you knew it.
    position: engine.View
    #: How many times running you have been right.
    streak: int
    returns_at: datetime | None
    #: None while the drill waits for an answer.
    marking: Marking | None


class SharedAnswer(Value, frozen=True):
    cards: engine.Cards
    loss: float
    is_right: bool
    names: list[str]


class WeeklyView(Value, frozen=True):
    id: str
    week: date | None
    position: engine.View
    #: How many members have answered.
    answered: int
    #: Both None until you have answered. The best answer comes first.
    marking: Marking | None
    answers: list[SharedAnswer] | None


def present_drill(drill: Drill) -> DrillView:
    marking = None if drill.is_open else _mark(drill.puzzle, drill.answers[-1])
    return DrillView(drill.puzzle.id, view_of(drill.puzzle), drill.streak, drill.returns_at, marking)


def present_deal(puzzle: Puzzle, player: Player) -> WeeklyView:
    answers = weekly.list_answers(puzzle)
    own = next((answer for person, answer in answers if person.id == player.main_id), None)
    marking, shared = (_mark(puzzle, own), _group(answers)) if own else (None, None)
    return WeeklyView(puzzle.id, puzzle.week, view_of(puzzle), len(answers), marking, shared)


def _mark(puzzle: Puzzle, answer: Answer) -> Marking:
    given = Option(tuple(answer.cards), answer.loss)
    return Marking(given, answer.is_right, puzzle.solution, puzzle.game_id, puzzle.sequence)


def _group(answers: list[tuple[Player, Answer]]) -> list[SharedAnswer]:
    names = defaultdict(list)
    for person, answer in answers:
        names[answer.loss, tuple(answer.cards)].append(person.name)
    return [SharedAnswer(cards, loss, loss <= NEAR, names[loss, cards]) for loss, cards in sorted(names)]
