"""Everybody's results on one sheet: by opponent where all play all, else by round."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from tournaments.domain.state import TournamentState
from tournaments.domain.teams import rank_individuals
from tournaments.services.entrants import Entrant
from tournaments.services.labels import show_points
from tournaments.standings import Outcome, RoundResult

from .labels import Entrants, name_outcome
from .scores import BOARD_POINTS, outcome_of
from .standings import Place, Standings, Table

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
class Line:
    number: int
    player: Entrant
    points: str
    #: The marks under each heading.
    cells: list[list[Mark]]


@dataclass(frozen=True)
class Grid:
    name: str
    by_opponent: bool
    headings: range
    lines: list[Line]


@dataclass(frozen=True)
class Crosstable:
    """`tournaments/parts/crosstable.html` draws it."""

    #: One, or one for each group.
    grids: list[Grid]
    of_teams: bool
    explanation: str

    @property
    def key(self) -> list[tuple[str, str]]:
        """The meaning of each letter or sign that is used."""
        marks = {mark for grid in self.grids for line in grid.lines for cell in line.cells for mark in cell}
        used = {mark.outcome for mark in marks if mark.text.startswith(str(_MARKS[mark.outcome]))}
        return [(str(text), name_outcome(outcome)) for outcome, text in _MARKS.items() if outcome in used]


def draw_crosstable(
    t: TournamentState, standings: Standings, shown: Sequence[Place] | None = None
) -> Crosstable:
    """Draw every row, or only those `shown`. Groups are always drawn whole."""
    if t.plan.stage.needs_teams:
        explanation = _("Each cell shows the points that its row's player took from the one of that number.")
        return Crosstable(_draw_sides(t, standings, standings.players), False, explanation)
    grids = [_draw_table(t, table, None) for table in standings.groups]
    grids = grids or [_draw_table(t, Table("", standings.places), shown)]
    if not all(grid.by_opponent for grid in grids):
        explanation = (
            _("Each column is a round, and shows the result and the opponent's number.")
            if t.plan.has_rounds
            else _("Each row lists a player's games in order, with the result and the opponent's number.")
        )
    elif standings.of_teams:
        explanation = _("Each cell shows the board points that its row's team took from its column's.")
    else:
        explanation = _("Each cell shows the points that its row's player took from its column's.")
    return Crosstable(grids, standings.of_teams, explanation)


def _draw_table(t: TournamentState, table: Table, shown: Sequence[Place] | None) -> Grid:
    numbers = {place.player.id: number for number, place in enumerate(table.places, 1)}
    by_opponent = (t.plan.stage.cycles > 0 or not t.plan.has_rounds) and len(numbers) <= _WIDEST_GRID
    longest = (
        len(t.table_rounds) if t.plan.has_rounds else max((len(p.row.lines) for p in table.places), default=0)
    )
    headings = range(1, (len(numbers) if by_opponent else longest) + 1)

    def mark(line: RoundResult) -> Mark:
        if not line.opponent:
            return Mark(str(_MARKS[line.outcome]), line.outcome, name_outcome(line.outcome))
        number, points = numbers[line.opponent], line.board_points if t.plan.team_boards else line.points
        text = f"{_MARKS[line.outcome]}{number}"
        if by_opponent:
            text = show_points(points) if line.played else str(_MARKS[line.outcome])
        return _mark_against(text, line.outcome, table.places[number - 1].player)

    lines = []
    for place in table.places if shown is None else shown:
        cells: dict[int, list[Mark]] = {heading: [] for heading in headings}
        for serial, line in enumerate(place.row.lines, 1):
            turn = line.round if t.plan.has_rounds else serial
            if column := numbers.get(line.opponent or "") if by_opponent else turn:
                cells[column].append(mark(line))
        lines.append(Line(numbers[place.player.id], place.player, place.points, list(cells.values())))
    return Grid(table.name, by_opponent, headings, lines)


def _draw_sides(t: TournamentState, standings: Standings, players: Entrants) -> list[Grid]:
    """Draw the players of each of two teams against those of the other, numbered through both."""
    marks: defaultdict[tuple[str, ...], list[Mark]] = defaultdict(list)
    for match in t.matches:
        for seat, pair in enumerate([match.players, match.players[::-1]]):
            outcome = outcome_of(t, match, seat)
            is_played = outcome in (Outcome.WIN, Outcome.DRAW, Outcome.LOSS)
            text = show_points(BOARD_POINTS.get(outcome, 0)) if is_played else str(_MARKS[outcome])
            marks[pair].append(_mark_against(text, outcome, players[pair[1]]))
    points = {each.player: each.points for each in rank_individuals(t)}
    sides = [_list_side(t, place.player.id, points) for place in standings.places]
    if len(sides) != 2:
        return []
    numbers = [range(1, len(sides[0]) + 1), range(len(sides[0]) + 1, len(sides[0]) + len(sides[1]) + 1)]
    return [
        Grid(
            str(place.player),
            True,
            numbers[1 - side],
            [
                Line(
                    n, players[one], show_points(points.get(one, 0)), [marks[one, x] for x in sides[1 - side]]
                )
                for n, one in zip(numbers[side], sides[side], strict=True)
            ],
        )
        for side, place in enumerate(standings.places)
    ]


def _list_side(t: TournamentState, team: str, points: Mapping[str, int]) -> list[str]:
    """List a team's first choices, then any substitute who has had a game."""
    seated = {*points, *(player for match in t.unfinished for player in match.players)}
    own = [player for player in (*t.teams[team].squad, *t.team_of) if t.team_of[player] == team]
    return list(dict.fromkeys(own[: t.plan.team_boards] + [player for player in own if player in seated]))


def _mark_against(text: str, outcome: Outcome, opponent: Entrant) -> Mark:
    meaning = _("%(outcome)s against %(opponent)s") % {"outcome": name_outcome(outcome), "opponent": opponent}
    return Mark(text, outcome, meaning)
