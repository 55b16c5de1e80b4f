"""A Swiss: each round pairs players on like points who have not met."""

from piquet_site.core.translatable import gettext_noop
from tournaments.pairing import pair_swiss
from tournaments.standings import Outcome, Row

from .stage import Draw, Format, Stage, StageState


class Swiss(Stage):
    allows_late_entry = True
    allows_requested_byes = True
    allows_swaps = True
    has_chosen_rounds = True
    gives_byes = True

    def pair(self, state: StageState) -> Draw:
        field = set(state.available)
        rows = sorted((row for row in self.rank(state, self.tie_breaks) if row.player in field), key=_order)
        standing = [(row.player, row.points) for row in rows]
        # A spare has no row until their first round.
        standing += [(player, 0) for player in sorted(field - dict(standing).keys())]
        paired = pair_swiss(
            standing,
            state.history,
            rounds_after=self.settings.rounds - state.published - 1,
            apart=state.apart,
            unplayed={row.player: row.unplayed_points for row in rows},
        )
        return Draw(paired.pairs, byes=paired.byes)


def _order(row: Row) -> tuple[int, bool]:
    """Put those who forfeited first among equal points. Left at the bottom, they would gain the bye."""
    return -row.points, all(line.outcome is not Outcome.FORFEIT_LOSS for line in row.lines)


SWISS = Format("swiss", gettext_noop("Swiss"), Swiss, order=10)
