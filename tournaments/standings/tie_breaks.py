"""Tie-breaks and their terms. Those taken from chess follow FIDE's C.07 of March 2026."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction

from .cards import Card, Outcome, RoundResult, add_points
from .results import Scheme

_REQUESTED = (Outcome.HALF_BYE, Outcome.ABSENT)
MISSED_BY_CHOICE = (*_REQUESTED, Outcome.FORFEIT_LOSS)


class TieBreak(StrEnum):
    MARGIN = "margin"
    POINTS_SCORED = "points_scored"
    GAME_VALUES = "game_values"
    BUCHHOLZ = "buchholz"
    BUCHHOLZ_CUT1 = "buchholz_cut1"
    SONNEBORN_BERGER = "sonneborn_berger"
    HEAD_TO_HEAD = "head_to_head"


#: Those that add up what was scored at the table.
FROM_SCORES = (TieBreak.MARGIN, TieBreak.POINTS_SCORED, TieBreak.GAME_VALUES)


def list_tie_breaks(cycles: int) -> tuple[TieBreak, ...]:
    """List the tie-breaks on offer. Where all play all, Buchholz cannot separate players on equal points."""
    barred = (TieBreak.BUCHHOLZ, TieBreak.BUCHHOLZ_CUT1) if cycles else ()
    return tuple(each for each in TieBreak if each not in barred)


@dataclass(frozen=True)
class Term:
    """What one round adds to a tie-break, unless it is `cut`.

    `dummy` marks an unplayed round, counted against an imaginary opponent. `base` is the number that
    `value` came from: the margin before its cap, or the opponent's points before weighing by the result.
    """

    round: int
    opponent: str | None
    outcome: Outcome
    value: Fraction
    base: Fraction | None = None
    dummy: bool = False
    cut: bool = False


@dataclass(frozen=True)
class Figure:
    """A tie-break's value, in whole points (not hundredths): the sum of its terms that are not cut."""

    value: Fraction
    terms: tuple[Term, ...]


def add_terms(terms: list[Term]) -> Figure:
    return Figure(sum((term.value for term in terms if not term.cut), Fraction()), tuple(terms))


class TieBreakCalculator:
    """Works out the tie-breaks that do not depend on who is tied with whom."""

    def __init__(self, cards: Mapping[str, Card], scheme: Scheme, cycles: int, cap: int | None) -> None:
        self.cards = cards
        self.scheme = scheme
        self.all_play_all = cycles > 0
        self.cap = cap
        self.as_opponent = {player: self._adjust(card) for player, card in cards.items()}

    def calculate(self, tie_break: TieBreak, player: str) -> Figure:
        sums: dict[TieBreak, Callable[[Card], list[Term]]] = {
            TieBreak.MARGIN: self._margin,
            TieBreak.POINTS_SCORED: lambda card: _list_scored(card, lambda line: line.scored),
            TieBreak.GAME_VALUES: lambda card: _list_scored(card, lambda line: line.game_value),
            TieBreak.BUCHHOLZ: self._opponents,
            TieBreak.BUCHHOLZ_CUT1: self._cut_one,
            TieBreak.SONNEBORN_BERGER: self._sonneborn_berger,
        }
        return add_terms(sums[tie_break](self.cards[player]))

    def _adjust(self, card: Card) -> int:
        """Count a player's points as an opponent: rounds sat out after they last took part count as draws."""
        points = add_points(card)
        for line in reversed(card):
            if self.all_play_all or line.outcome not in MISSED_BY_CHOICE:
                break
            if line.outcome in _REQUESTED:
                points += self.scheme.draw - line.points
        return points

    def _margin(self, card: Card) -> list[Term]:
        terms = _list_scored(card, lambda line: line.scored - line.conceded)
        if self.cap is None:
            return terms
        cap = Fraction(self.cap)
        return [replace(term, value=max(-cap, min(cap, term.value)), base=term.value) for term in terms]

    def _opponents(self, card: Card) -> list[Term]:
        own = add_points(card)
        terms = []
        for line in card:
            if line.outcome is Outcome.PENDING or (line.opponent is None and self.all_play_all):
                continue
            points = (
                self.scheme.draw * len(card) if line.opponent is None else self.as_opponent[line.opponent]
            )
            dummy = not (self.all_play_all or line.played)
            value = Fraction(min(own, points) if dummy else points, 100)
            terms.append(Term(line.round, line.opponent, line.outcome, value, dummy=dummy))
        return terms

    def _cut_one(self, card: Card) -> list[Term]:
        terms = self._opponents(card)
        missed = [term for term in terms if term.outcome in MISSED_BY_CHOICE]
        lowest = min(missed or terms, key=lambda term: term.value, default=None)
        return [replace(term, cut=True) if term is lowest else term for term in terms]

    def _sonneborn_berger(self, card: Card) -> list[Term]:
        earned = {line.round: line.points for line in card}
        return [
            replace(term, value=term.value * Fraction(earned[term.round], 100), base=term.value)
            for term in self._opponents(card)
        ]


def _list_scored(card: Card, measure: Callable[[RoundResult], int]) -> list[Term]:
    return [
        Term(line.round, line.opponent, line.outcome, Fraction(measure(line)))
        for line in card
        if line.played or line.stand_in
    ]
