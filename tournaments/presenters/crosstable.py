"""Everybody's results on one sheet: by opponent where all play all, else by round."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from tournaments.domain.state import TournamentState
from tournaments.services.labels import show_points
from tournaments.standings import Outcome, RoundResult

from .labels import name_outcome
from .standings import Place, Standings

_WIDEST_GRID = 24
_MARKS = {
    Outcome.WIN: pgettext_lazy("won", "W"),
    Outcome.DRAW: pgettext_lazy("drew", "D"),
    Outcome.LOSS: pgettext_lazy("lost", "L"),
    Outcome.FORFEIT_WIN: "+",
    Outcome.FORFEIT_LOSS: "−",
    Outcome.BYE: pgettext_lazy("bye", "B"),
    Outcome.HALF_BYE: pgettext_lazy("half bye", "H"),
    Outcome.ABSENT: pgettext_lazy("absent", "A"),
    Outcome.PENDING: "…",
}


@dataclass(frozen=True)
class Mark:
    text: str
    outcome: Outcome
    meaning: str


@dataclass(frozen=True)
class Crosstable:
    by_opponent: bool
    headings: range
    #: A player's number, their place, and the marks in each of their cells.
    rows: list[tuple[int, Place, list[list[Mark]]]]
    key: list[tuple[str, str]]


def draw_crosstable(t: TournamentState, standings: Standings, shown: Sequence[Place]) -> Crosstable:
    numbers = {place.player.id: number for number, place in enumerate(standings.places, 1)}
    by_opponent = t.plan.stage.cycles > 0 and len(numbers) <= _WIDEST_GRID
    headings = range(1, len(numbers if by_opponent else t.table_rounds) + 1)

    def mark(line: RoundResult) -> Mark:
        text, meaning = str(_MARKS[line.outcome]), name_outcome(line.outcome)
        if line.opponent:
            number = numbers[line.opponent]
            text = (show_points(line.points) if line.played else text) if by_opponent else f"{text}{number}"
            opponent = standings.places[number - 1].player
            meaning = _("%(outcome)s against %(opponent)s") % {"outcome": meaning, "opponent": opponent}
        return Mark(text, line.outcome, meaning)

    rows, used = [], set()
    for place in shown:
        cells: dict[int, list[Mark]] = {heading: [] for heading in headings}
        for line in place.row.lines:
            if column := numbers.get(line.opponent or "") if by_opponent else line.round:
                cells[column].append(mark(line))
                if not (by_opponent and line.played):
                    used.add(line.outcome)
        rows.append((numbers[place.player.id], place, list(cells.values())))
    key = [(str(text), name_outcome(outcome)) for outcome, text in _MARKS.items() if outcome in used]
    return Crosstable(by_opponent, headings, rows, key)
