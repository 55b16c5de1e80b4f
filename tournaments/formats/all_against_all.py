"""Two teams, each of whose players meets each of the other's."""

from collections.abc import Sequence
from dataclasses import replace

from piquet_site.core.translatable import Translatable, gettext_noop
from tournaments.standings import FROM_SCORES, Row, Scheme, TieBreak

from .stage import Draw, Format, Stage, StageState


class AllAgainstAll(Stage):
    needs_teams = True
    rotates_boards = True
    allows_playoff = False
    allows_duplicate = False

    @property
    def tie_breaks(self) -> tuple[TieBreak, ...]:
        """Those that weigh opponents say nothing where each side has only one."""
        return tuple(each for each in self.settings.tie_breaks if each in FROM_SCORES)

    def check_field(self, entrants: int) -> Translatable | None:
        problem = gettext_noop("All against all is for two teams, not %(entrants)s.")
        return None if entrants == 2 else Translatable(problem, {"entrants": entrants})

    def count_rounds(self, entrants: int) -> int:
        return self.settings.team_boards

    def pair(self, state: StageState) -> Draw:
        """Change sides half-way, so that everybody deals first about as often as second."""
        first, second = state.seeds
        return Draw([(first, second) if 2 * state.published < self.settings.team_boards else (second, first)])

    def rank(self, state: StageState, tie_breaks: Sequence[TieBreak]) -> Sequence[Row]:
        """It is all one match, so its points are the board points."""
        rows = self.rank_some(state, state.contestants, state.results, tie_breaks, scheme=Scheme(0, 0, 0, 0))
        return [
            replace(
                row,
                points=row.board_points or 0,
                lines=tuple(replace(line, points=line.board_points) for line in row.lines),
            )
            for row in rows
        ]


ALL_AGAINST_ALL = Format(
    "all-against-all", gettext_noop("Two teams, all against all"), AllAgainstAll, order=40
)
