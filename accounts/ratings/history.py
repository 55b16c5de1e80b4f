"""Work out ratings and their history from results.

Games count in the order in which they were played. A game's line shows what was known then; a later correction
replays everything since that game, and is a line of its own. So the ratings always end where the corrected
results alone would put them.
"""

from collections.abc import Callable, Iterable
from datetime import datetime
from typing import NamedTuple

from .model import Belief, Parameters, Score, aged, chance, learn


class Correction(NamedTuple):
    at: datetime
    #: None if the game no longer counts.
    score: Score | None


class Result(NamedTuple):
    game_id: str
    rule_set: str
    players: tuple[str, str]
    played_at: datetime
    #: As it was first recorded; None if it did not count then.
    score: Score | None
    corrections: tuple[Correction, ...] = ()


class RatingStep(NamedTuple):
    """One step in a player's rating, in whole points."""

    player_id: str
    game_id: str
    #: 0 for the game itself, else the number of its correction.
    correction: int
    at: datetime
    #: Empty for a player whom a correction reached only through other games.
    opponent_id: str
    rating: int
    deviation: int
    change: int
    #: The chance that the player had of winning, in per cent. None for a correction.
    expected: int | None


class _Step(NamedTuple):
    result: Result
    score: Score | None
    before: tuple[Belief, Belief]


class History:
    """One rule set's ratings. `start` gives what is known of a player before any of the results."""

    def __init__(self, parameters: Parameters, start: Callable[[str], Belief]) -> None:
        self.parameters = parameters
        self.beliefs: dict[str, Belief] = {}
        self.lines: list[RatingStep] = []
        self._start = start
        self._steps: list[_Step] = []

    def add(self, results: Iterable[Result]) -> None:
        moments = []
        for result in results:
            at = result.played_at
            moments.append((at, 0, result.game_id, result))
            for number, correction in enumerate(result.corrections, 1):
                at = max(at, correction.at)
                moments.append((at, number, result.game_id, result))
        for at, number, _, result in sorted(moments, key=lambda moment: moment[:3]):
            if number:
                self._correct(result, number, at)
            else:
                self._play(result)

    def _play(self, result: Result) -> None:
        if result.score is None:
            self._apply(result, None)
            return
        before = self._apply(result, result.score)
        first = round(100 * chance(self.parameters, *before, result.score.dealt))
        for seat, expected in enumerate((first, 100 - first)):
            self._note(result, result.players[seat], before[seat], 0, result.played_at, expected)

    def _correct(self, result: Result, number: int, at: datetime) -> None:
        shown = dict(self.beliefs)
        undone: list[_Step] = []
        while not undone or undone[-1].result is not result:
            undone.append(step := self._steps.pop())
            self.beliefs.update(zip(step.result.players, step.before, strict=True))
        self._apply(undone.pop().result, result.corrections[number - 1].score)
        for step in reversed(undone):
            self._apply(step.result, step.score)
        for player_id, before in shown.items():
            if player_id in result.players or before.rating != self.beliefs[player_id].rating:
                self._note(result, player_id, before, number, at, None)

    def _apply(self, result: Result, score: Score | None) -> tuple[Belief, Belief]:
        """Rate one game, and give both players' beliefs from before it."""
        one, other = result.players
        before = self.beliefs.get(one) or self._start(one), self.beliefs.get(other) or self._start(other)
        self._steps.append(_Step(result, score, before))
        first, second = (aged(self.parameters, belief, result.played_at) for belief in before)
        after = before if score is None else learn(self.parameters, first, second, score, result.played_at)
        self.beliefs[one], self.beliefs[other] = after
        return first, second

    def _note(
        self, result: Result, player_id: str, before: Belief, number: int, at: datetime, expected: int | None
    ) -> None:
        one, other = result.players
        opponent = other if player_id == one else one if player_id == other else ""
        now = aged(self.parameters, self.beliefs[player_id], at)
        change = now.rating - before.rating
        self.lines.append(
            RatingStep(
                player_id, result.game_id, number, at, opponent, now.rating, now.deviation, change, expected
            )
        )
